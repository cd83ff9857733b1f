import pytest

from analysis.corpus import read
from tests.corpus.workbooks import build_zip


@pytest.fixture(scope="session")
def zipped():
    return build_zip


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def document(save):
    """The one document in a file of that name and content."""

    def load(name, content, **options):
        (only,) = read(save(name, content), **options).documents
        return only

    return load
