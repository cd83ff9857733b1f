"""The order in which people number files: 卷2 before 卷10, 卷九 before 卷十一, 上 before 下."""

import re

_DIGITS = {"零": 0} | {digit: value for value, digit in enumerate("〇一二三四五六七八九")}
_UNITS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
_NUMBER = re.compile(rf"(\d{{1,100}}|[{''.join(_DIGITS | _UNITS)}]+|[上中下])")
_PARTS = {"上": -3, "中": -2, "下": -1}


def natural_key(path: str) -> list[list[str | int]]:
    """Texts and numbers alternate in each part of the path, so like is compared with like."""
    *folders, name = path.casefold().split("/")
    stem, dot, suffix = name.rpartition(".")
    return [
        [_value(piece) if i % 2 else piece for i, piece in enumerate(_NUMBER.split(part))]
        for part in (*folders, *((stem, suffix) if dot else (name,)))
    ] + [[path]]


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    if number in _PARTS:
        return _PARTS[number]
    total = digits = 0
    for character in number:
        if character in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[character], 0
        else:
            digits = digits * 10 + _DIGITS[character]
    return total + digits
