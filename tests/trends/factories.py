"""Undated works, and trend indexes as format 1 stored them."""

import json

import numpy as np
import polars as pl

from analysis.corpus import Document
from tests.trends.planting import invented_posts

PHRASE = "節度使出鎮"


def build_chapters(chapter_count=21):
    """Return two works of `chapter_count` chapters. Only 唐書 001 has `PHRASE`, twice a line."""
    posts = iter(invented_posts(seed=0, days=2 * chapter_count, per_day=30))
    chapters = [
        Document(f"{number:03}", "\n".join(next(posts).text for _ in range(30)), {"folder": work})
        for work in ("漢書", "唐書")
        for number in range(1, chapter_count + 1)
    ]
    lines = chapters[chapter_count].text.split("\n")
    lines[:12] = [f"{line[:3]}{PHRASE}{line[3:]}{PHRASE}{line[-2:]}" for line in lines[:12]]
    chapters[chapter_count].text = "\n".join(lines)
    return chapters


def downgrade_index(directory, titles=None, bin_size=1):
    """Rewrite an index with one bin a document as format 1, which joined `bin_size` of them."""
    manifest = json.loads((directory / "index.json").read_text())
    manifest["format"] = 1
    manifest.pop("checksums", None)
    manifest["values"].pop("names", None)
    if titles:
        manifest["values"]["labels"] = titles[::bin_size]
        bin_starts, sizes = (np.load(directory / f"{name}.npy") for name in ("bin_starts", "sizes"))
        arrays = {
            "bin_starts": np.append(bin_starts[:-1:bin_size], bin_starts[-1]),
            "sizes": np.add.reduceat(sizes, np.arange(0, len(sizes), bin_size)),
            "ticks": np.arange(len(titles[::bin_size])),
        }
        for name, array in arrays.items():
            (directory / f"{name}.npy").unlink()  # The old file may be memory-mapped.
            np.save(directory / f"{name}.npy", array)
    (directory / "index.json").write_text(json.dumps(manifest))


def downgrade_bursts(path, labels, bin_size=1):
    """Rewrite bursts as format 1 stored them for the index of `downgrade_index`."""
    bursts = pl.read_parquet(path.read_bytes()).drop("passages", strict=False)
    bursts = bursts.with_columns(pl.col("bin", "first_bin", "last_bin") // bin_size)
    bursts.with_columns(date=pl.Series(labels).gather(bursts["bin"])).write_parquet(path)
