"""Characters that Unicode lacks. Each gets one private-use character, made from its name."""

import re
import zlib

_NUMBERED = re.compile(r"&(CB|KR)(\d{4,5});")
# The first range is the one that CBETA itself uses, so its files and Kanripo's agree.
_RANGES = {"CB": range(0xF0000, 0xFA000), "KR": range(0x10D000, 0x10FFFE)}
_OTHERS = range(0x100000, 0x10D000)


class Glyphs:
    """The characters given out in one import.

    A numbered entity has a fixed place. Any other name is hashed, and moves on only if another
    name in the same import has its place.
    """

    def __init__(self) -> None:
        self._names: dict[int, str] = {}

    def character(self, name: str) -> str:
        """For an entity such as `&KR0688;` or a composition such as `[糸*斥]`."""
        if (entity := _NUMBERED.fullmatch(name)) and int(entity[2]) < len(_RANGES[entity[1]]):
            return chr(_RANGES[entity[1]][int(entity[2])])
        place = zlib.crc32(name.encode())
        for step in range(100):
            code = _OTHERS[(place + step) % len(_OTHERS)]
            if self._names.setdefault(code, name) == name:
                break
        return chr(code)
