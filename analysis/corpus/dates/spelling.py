"""One date, as people and programs write it."""

import calendar
import re
import unicodedata
from datetime import datetime, timedelta
from typing import NamedTuple

from analysis.corpus.dates.reigns import CYCLE, Reigns
from analysis.corpus.ordering import natural_key
from analysis.messages import InputError

DEFAULT_REIGNS = Reigns()
# Before this year the months and days of a reign date are lunar, and only its year is used.
_SOLAR_SINCE = 1912
_SPREADSHEET_EPOCH, _UNIX_EPOCH = datetime(1899, 12, 30), datetime(1970, 1, 1)

_MONTHS = "january february march april may june july august september october november december"
_NUMBER = r"[\d〇零一二三四五六七八九十廿卅百千]{1,8}"
_CLOCK = re.compile(
    r"(?:(?<=\d)t|(?<![\d:+]))(上午|下午|晚上)?\s*(\d\d?)"
    r"(?::\d\d(?::\d\d(?:[.,]\d+)?)?|[時时點点](?:\d\d?分?)?(?:\d\d?秒)?)"
    r"\s*([ap](?=\.?m))?(?:\.?m\.?)?\s*(?:z|utc|gmt|[a-z][sd]t)?\s*(?:[+-]\d\d(?::?\d\d)?(?!\d))?"
)
_WEEKDAY = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b\.?|\(?(?:星期|禮拜|礼拜|[週周])[一二三四五六日天]\)?$"
)
_BCE = re.compile(rf"^(?:公元|西元|紀元|纪元)?前(?=\s*{_NUMBER})|^[-−]|(?<![a-z])b\.?c\.?(?:e\.?)?")
_CE = re.compile(r"^(?:公元|西元|西曆|西历)|(?<![a-z])(?:a\.?d|c\.?e)\b\.?")
_MONTH_AND_DAY = rf"(?:\s*({_NUMBER})\s*月(?:\s*({_NUMBER})\s*[日號号]?)?)?"
_CHINESE = re.compile(rf"({_NUMBER})\s*年{_MONTH_AND_DAY}[春夏秋冬]?")
_REIGN_YEAR = re.compile(rf"\s*(?:(元|{_NUMBER})\s*[年載载]|({'|'.join(CYCLE)})){_MONTH_AND_DAY}")
_GLOSS = re.compile(r".*\D\((.*\d.*)\).*")
_YEAR_FIRST = re.compile(r"(\d{3,4})[-/._ ]+(\d\d?)(?:[-/._ ]+(\d\d?))?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(?:(\d\d)(?:t?(\d\d)\d{4}z?|t(\d\d)(?:\d\d)?)?)?")
YEAR_LAST = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{3,4})")


class NotADateError(InputError):
    """Unlike a date that is ambiguous or impossible, this does not even look like one."""


class Date(NamedTuple):
    """As exact as it was written. The year is astronomical: 0 is 1 BCE."""

    year: int
    month: int | None = None
    day: int | None = None
    hour: int | None = None


def parse_date(text: str, reigns: Reigns = DEFAULT_REIGNS, day_first: bool | None = None) -> Date:
    """Raises InputError if the date is unreadable or ambiguous, with an empty `place` to fill in.

    A clock time is taken as written, whatever its zone. `day_first` settles 4/8/2011.
    """
    written = text
    text = unicodedata.normalize("NFKC", text).lower().replace("○", "〇").strip(" \t\n'\"")
    hour = None
    if clock := _CLOCK.search(text):
        hour, half = int(clock[2]), clock[1] or clock[3]
        if half:
            hour = hour % 12 + 12 * (half in ("p", "下午", "晚上"))
        text = f"{text[: clock.start()]} {text[clock.end() :]}".strip()
    text, bce = _BCE.subn("", _WEEKDAY.sub("", text))
    text = _CE.sub("", text).strip(" ,.")
    date = _from_figures(text, day_first, bool(bce)) or _from_words(text, reigns)
    if not date:
        raise NotADateError(
            "{place}“{date}” cannot be read as a date such as 2011-08-04, 1080 or 元豐三年.",
            place="",
            date=written,
        )
    year, month, day = 1 - date.year if bce else date.year, date.month, date.day
    hour = date.hour if hour is None or day is None else hour
    if (
        (month is not None and not 1 <= month <= 12)
        or (month and day is not None and not 1 <= day <= calendar.monthrange(year, month)[1])
        or (hour or 0) > 24
    ):
        raise InputError("{place}“{date}” is not in the calendar.", place="", date=written)
    return Date(year, month, day, hour and min(hour, 23))


def _from_figures(text: str, day_first: bool | None, bce: bool) -> Date | None:
    if re.fullmatch(r"\d+\.0+", text):
        text = text.partition(".")[0]
    if re.fullmatch(r"\d{1,4}", text):
        return Date(int(text)) if int(text) else None
    if re.fullmatch(r"\d{5}(\.\d+)?", text) and not bce:
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
        return Date(*moment.timetuple()[: 4 if "." in text else 3])
    if re.fullmatch(r"\d{9}(\.\d+)?|1\d{9}(\.\d+|\d{3}|\d{6}|\d{9})?", text) and not bce:
        moment = _UNIX_EPOCH + timedelta(seconds=int(text.partition(".")[0][:10]))
        return Date(*moment.timetuple()[:4])
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return Date(*(int(part) for part in match.groups() if part))
    if match := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        return Date(int(match[2]), int(match[1]))
    if match := YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.groups())
        if day_first is None and first != second and max(first, second) <= 12:
            raise InputError(
                "{place}“{date}” could have the day or the month first."
                " Say which does, or write dates as 2011-08-04.",
                place="",
                date=text,
            )
        if first > 12 if day_first is None else day_first:
            return Date(year, second, first)
        return Date(year, first, second)
    if re.fullmatch(r"\d\d?[-/. ]+\w+[-/. ]+\d\d", text):
        raise InputError(
            "{place}“{date}” needs its year in full, as in 2011-08-04.", place="", date=text
        )
    return None


def _from_words(text: str, reigns: Reigns) -> Date | None:
    if match := _CHINESE.fullmatch(text):
        # 三年 is a year of some reign, and 11年8月 of some century.
        if len(match[1]) < 3 and (match[2] or not match[1].isdecimal()):
            return None
        return Date(*(_number(part) for part in match.groups() if part))
    if match := _GLOSS.fullmatch(text):
        try:
            if (date := parse_date(match[1], reigns)).year not in range(1, 100):
                return date
        except InputError:
            pass  # The brackets hold something else.
    # A reign's name may itself end in 元, so every place is tried where the year could begin.
    for start in range(1, min(len(text), 30)):
        if match := _REIGN_YEAR.match(text, start):
            count = match[2] or (1 if match[1] == "元" else _number(match[1]))
            if (year := reigns.year(text[:start], count, text)) is not None:
                rest = match.groups()[2:] if year >= _SOLAR_SINCE else ()
                return Date(year, *(_number(part) for part in rest if part))
    return _in_english(text)


def _in_english(text: str) -> Date | None:
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text))
    numbers = sorted(re.findall(r"\d+", text), key=len, reverse=True)
    if len(words) != 1 or len(words[0]) < 3 or len(numbers) not in (1, 2):
        return None
    months = [i for i, name in enumerate(_MONTHS.split(), 1) if name.startswith(words[0])]
    if not months or len(numbers[0]) not in (3, 4):
        return None
    return Date(int(numbers[0]), months[0], *map(int, numbers[1:]))


def _number(numeral: str) -> int:
    """The order of file names already knows Chinese numerals."""
    return int(natural_key(numeral)[0][1])
