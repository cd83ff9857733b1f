"""A full disk: telling it from other faults, and keeping room in which to record it."""

import errno
import os
import re
import shutil
from pathlib import Path

from django.conf import settings

RESERVE_BYTES = 4 * 2**20
FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# polars, numpy and the databases give no error number, only these words.
_SYMPTOMS = re.compile(
    "|".join([*map(os.strerror, FULL), r"\d+ requested and \d+ written", "disk is full"])
)


def is_full(error: BaseException) -> bool:
    return getattr(error, "errno", None) in FULL or bool(_SYMPTOMS.search(str(error)))


def has_room() -> bool:
    return _free() > 4 * RESERVE_BYTES


def release_reserve() -> None:
    _reserve().unlink(missing_ok=True)


def tend_reserve() -> None:
    """Gives the reserve up when the disk is full, and takes it again once there is room."""
    if _free() < RESERVE_BYTES / 4:
        release_reserve()
    elif has_room() and not _reserve().exists():
        _reserve().write_bytes(os.urandom(RESERVE_BYTES))  # Zeros might be compressed away.


def _free() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def _reserve() -> Path:
    return settings.DATA_DIR / "reserve"
