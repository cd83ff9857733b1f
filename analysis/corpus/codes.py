"""Text as an array of code points, and back."""

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

CODE_POINTS = 0x110000


def to_codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def from_codes(codes: Codes) -> str:
    return str(np.ascontiguousarray(codes, dtype="<u4").data, "utf-32-le", "surrogatepass")
