"""Texts that someone has already segmented."""

import re

from analysis.corpus.files import InputFile
from analysis.corpus.formats import identify
from analysis.corpus.readers import read_file
from analysis.corpus.sources import StrPath
from analysis.messages import InputError

_CONLLU_ROW = re.compile(r"^ *\d+\t(?:[^\t\n]*\t){8}", re.MULTILINE)
# The People's Daily corpus also brackets phrases: [中央/n 电台/n]nt
_TAGGED = re.compile(r"(?:\[(?=[^/]))?(.+)/[A-Za-z][A-Za-z0-9_-]*(?:\]/?[A-Za-z]*)?")


def read_segmented(path: StrPath, *, encoding: str | None = None) -> list[list[str]]:
    """The tokens of each line or sentence: between spaces, with or without `/tag`, or CoNLL-U."""
    file = InputFile.open(path, encoding)
    if identify(file) in ("text", "tsv"):
        text = file.text
    else:
        text = "\n".join(document.text for document in read_file(file))
    lines = _conllu(text, file.name) if _CONLLU_ROW.search(text, 0, 100_000) else _spaced(text)
    if not lines:
        raise InputError("{file} holds no text.", file=file.name)
    return lines


def _spaced(text: str) -> list[list[str]]:
    lines = [tokens for line in text.splitlines() if (tokens := line.split())]
    sample = [token for tokens in lines[:: len(lines) // 200 + 1] for token in tokens[:200]]
    # In a text without tags, and/or is a token like any other.
    if 2 * sum(1 for token in sample if _TAGGED.fullmatch(token)) <= len(sample):
        return lines
    return [[tagged[1] if (tagged := _TAGGED.fullmatch(t)) else t for t in line] for line in lines]


def _conllu(text: str, name: str) -> list[list[str]]:
    sentences: list[list[str]] = []
    covered = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if not (row := re.match(r"(\d{1,9})(?:-(\d{1,9})|(\.\d+))?\t([^\t]+)", line)):
            raise InputError("Line {line} of {file} is not CoNLL-U.", line=number, file=name)
        index, last, empty_node, form = int(row[1]), row[2], row[3], row[4]
        if empty_node:
            continue
        if covered >= index:  # a part of a contraction that has been taken as it is written
            covered = 0 if covered == index else covered
            continue
        if index == 1 or not sentences:
            sentences.append([])
        sentences[-1].append(form)
        covered = int(last or 0)
    return sentences
