"""jieba as it comes, with its dictionary of modern Chinese and its HMM for new words."""

import logging
import sys
import zipfile
from pathlib import Path

import jieba


def segment(lines: list[str]) -> list[list[str]]:
    jieba.setLogLevel(logging.WARNING)
    return [jieba.lcut(line) for line in lines]


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    with zipfile.ZipFile(source) as archive, target.open("w", encoding="utf-8") as out:
        for name in archive.namelist():
            lines = segment(archive.read(name).decode().splitlines())
            out.writelines(" ".join(tokens) + "\n" for tokens in lines)
