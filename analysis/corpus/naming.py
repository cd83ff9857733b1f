"""Document names that stay distinct across works, each of which has a chapter 1."""

import polars as pl

WORK_FIELDS = ("work", "folder", "corpus")


def qualify_titles(table: pl.DataFrame) -> pl.Series:
    """Return each row's `title`, prefixed with its work if `table` holds several works.

    A row's work is its first non-empty value among those `WORK_FIELDS` whose values differ.
    """
    works = [
        _shorten_paths(table[field]).replace("", None)
        for field in WORK_FIELDS
        if field in table and table[field].n_unique() > 1
    ]
    if not works:
        return table["title"]
    title, work = pl.col("title"), pl.coalesce(*works, pl.lit(""))
    is_complete = title.str.contains(work, literal=True) | (title == "")
    return table.select(pl.when(is_complete).then(title).otherwise(work + " " + title)).to_series()


def _shorten_paths(paths: pl.Series) -> pl.Series:
    """Return the last component of each path, unless that would make distinct `paths` equal."""
    last_components = paths.str.replace(".*/", "")
    return last_components if last_components.n_unique() == paths.n_unique() else paths
