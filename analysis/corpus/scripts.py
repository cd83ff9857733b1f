"""Simplified and traditional characters. They widen a match, and never rewrite a text."""

from collections import defaultdict
from functools import cache

_IDEOGRAPHS = (range(0x3400, 0xA000), range(0x20000, 0x2A6E0))


@cache
def simplified_forms() -> dict[str, str]:
    """The simplified form of each character that has one."""
    from opencc import OpenCC

    characters = [chr(code) for block in _IDEOGRAPHS for code in block]
    converted = OpenCC("t2s").convert("\n".join(characters)).split("\n")
    return {old: new for old, new in zip(characters, converted, strict=True) if old != new}


@cache
def traditional_forms() -> dict[str, str]:
    """All the characters that each simplified one replaces."""
    forms: dict[str, str] = defaultdict(str)
    for traditional, simplified in simplified_forms().items():
        forms[simplified] += traditional
    return dict(forms)
