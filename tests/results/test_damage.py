"""A run directory with a missing or changed file is refused, in each released format."""

import shutil
from pathlib import Path

import pytest

from analysis import Run
from analysis.checksums import DamagedDataError

RELEASED = Path(__file__).with_name("released")


def zero_second_half(path):
    content = path.read_bytes()
    middle = len(content) // 2
    path.write_bytes(content[:middle] + bytes(len(content) - middle))


def truncate_file(path):
    path.write_bytes(path.read_bytes()[:-9])


DAMAGES = [zero_second_half, truncate_file, Path.unlink]


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("sample", sorted(RELEASED.glob("*-terms")), ids=lambda path: path.name)
def test_damage_to_any_binary_file_is_detected(sample, damage, tmp_path):
    names = sorted(path.name for path in sample.iterdir() if path.suffix in (".npy", ".parquet"))
    assert "codes.npy" in names
    for name in names:
        directory = shutil.copytree(sample, tmp_path / name)
        damage(directory / name)
        with pytest.raises(DamagedDataError, match="Restore it from a backup"):
            Run.open(directory)
