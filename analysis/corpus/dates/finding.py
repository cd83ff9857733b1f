"""Where documents keep their dates: in a field, in several, or in the names of their files."""

import re
from collections.abc import Sequence

import polars as pl

from analysis.corpus.dates.reigns import Reigns
from analysis.corpus.dates.spelling import NotADateError, parse_date
from analysis.corpus.document import Document
from analysis.corpus.fields import plain
from analysis.corpus.value_matching import match_field_name
from analysis.messages import InputError

_PARTS = (("year", "年", "年份", "西元", "公元"), ("month", "月", "月份"), ("day", "日"))
_SUGGESTIVE = re.compile("date|time|year|day|month|created|published|日期|時間|时间|年")
_NAMING = ("file", "title", "folder")
_IN_A_NAME = (
    r"(?:^|\D)(\d{3,4}[-_./]\d\d?[-_./]\d\d?)(?:\D|$)",
    r"(?:^|\D)(\d\d?[-.]\d\d?[-.]\d{4})(?:\D|$)",
    r"((?:前)?[\d〇零一二三四五六七八九]{3,4}年(?:\d\d?月(?:\d\d?日)?)?)(?:[^\p{Han}]|$)",
    r"(\d{4}年\d\d?月(?:\d\d?日)?)",
    r"(\p{Han}+\d*[年載载](?:[\d\p{Han}]+[月日])?)",
    r"(?:^|[^\d卷第])((?:1\d|20)\d\d(?:[01]\d[0-3]\d|[-_./][01]\d)?)(?:\D|$)",
)
_SAMPLE = 200


class Fields:
    """The titles and metadata of documents, or of a table with a row for each, by column."""

    def __init__(self, source: Sequence[Document] | pl.DataFrame) -> None:
        self._source = source

    def __len__(self) -> int:
        return len(self._source)

    def names(self) -> list[str]:
        if isinstance(self._source, pl.DataFrame):
            return self._source.columns
        return ["title", *dict.fromkeys(name for d in self._source for name in d.metadata)]

    def __getitem__(self, name: str) -> pl.Series:
        """Return the values of field `name`, unnamed: polars reads a name like `^a$` as a regex."""
        if isinstance(self._source, pl.DataFrame):
            blank = pl.repeat("", len(self), eager=True)
            values = self._source.get_column(name, default=blank).rename("")
            return values.cast(pl.String).fill_null("")
        if name == "title":
            return pl.Series([document.title for document in self._source], dtype=pl.String)
        return pl.Series([d.metadata.get(name, "") for d in self._source], dtype=pl.String)


def written_dates(
    fields: Fields, field: str | None, reigns: Reigns
) -> tuple[str, pl.Series] | None:
    """The field that dates the documents, and each one's date as written. None if none does."""
    if field:
        names = fields.names()
        name = match_field_name(field, names)
        if name is None:
            raise InputError(
                "These texts have no field {field}. They have: {fields}.",
                field=field,
                fields=", ".join(names),
            )
        values = fields[name]
        if name in _NAMING:
            values = _within_names(values).replace("", None).fill_null(values)
        return name, values
    dates = fields["date"]
    if 2 * (dates != "").sum() > len(dates):
        return "date", dates

    names = [name for name in fields.names() if name not in _NAMING]
    parts = [next((name for name in names if plain(name) in part), None) for part in _PARTS]
    if parts[0] and parts[1]:
        columns = [fields[name].str.strip_chars_end("年月日") for name in parts if name]
        joined = (
            pl.select(pl.concat_str(columns, separator="-")).to_series().str.strip_chars_end("-")
        )
        if _mostly_dates(joined, reigns):
            return ", ".join(filter(None, parts)), joined
    for name in sorted(names, key=lambda name: not _SUGGESTIVE.search(plain(name))):
        values = fields[name]
        # Any number could be a year or a spreadsheet's date, so its field must say that it is.
        if not _SUGGESTIVE.search(plain(name)):
            values = values.str.replace(r"^[-\d]\d*(\.\d+)?$", "")
        if name == parts[0] or _mostly_dates(values, reigns):
            return name, fields[name]
    files = fields["file"]
    paths = fields["folder"] + "/" + files
    for name, values in (("file", files), ("folder", paths), ("title", fields["title"])):
        found = _within_names(values)
        # A serial number, or one year in the name of a whole sheet, dates nothing.
        if found.n_unique() > 1 and not _is_numbering(values) and _mostly_dates(found, reigns):
            return name, found
    return ("date", dates) if (dates != "").any() and dates.n_unique() > 2 else None


def _within_names(names: pl.Series) -> pl.Series:
    distinct = names.unique()
    stem = pl.lit(distinct).str.replace(r"\.[A-Za-z]\w{1,4}$", "")
    found = pl.select(pl.coalesce(*map(stem.str.extract, _IN_A_NAME), pl.lit(""))).to_series()
    return names.replace_strict(distinct, found)


def _is_numbering(names: pl.Series) -> bool:
    """Whether the names count from 1, and so pass through what look like years."""
    numbers = names.str.extract(r"(\d+)\D*$").cast(pl.Int64, strict=False)
    return all(number in numbers for number in (1, 999, 1000))


def _mostly_dates(values: pl.Series, reigns: Reigns) -> bool:
    def is_date(value: str) -> bool:
        try:
            parse_date(value, reigns)
        except InputError as error:
            return not isinstance(error, NotADateError)
        return True

    sample = values.gather_every(len(values) // _SAMPLE + 1)
    return 2 * sum(map(is_date, sample.str.head(80))) > len(sample)
