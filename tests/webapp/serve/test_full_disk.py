"""A real server whose process may write no file beyond FILE_SIZE_LIMIT, as on a full disk."""

import io
import random
import resource
import zipfile

import pytest
import requests
from playwright.sync_api import expect

from webapp.server.channels import MAX_UNSENT_BYTES

FILE_SIZE_LIMIT = 100_000
MESSAGE = "The disk is full. Make some room, then try again."
ORIGINALS = {"a.bin": random.Random(0).randbytes(6 * MAX_UNSENT_BYTES), "b.txt": "天下".encode()}


@pytest.fixture(scope="module")
def session(serving, tmp_path_factory):
    """A session on the server at its `url`. ORIGINALS were uploaded before the disk filled."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("prlimit is not available")
    with serving(tmp_path_factory.mktemp("full")) as server, requests.Session() as session:
        session.url, session.trust_env = server.url, False
        token = session.get(server.url).cookies["topwords_csrf"]
        session.headers.update({"X-CSRFToken": token, "Accept": "text/html"})
        files = [("files", pair) for pair in ORIGINALS.items()]
        assert session.post(f"{server.url}/corpora/new/", files=files).ok
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (FILE_SIZE_LIMIT, FILE_SIZE_LIMIT))
        yield session


@pytest.mark.parametrize("size", [200_000, 700_000, 30_000_000])
@pytest.mark.parametrize(
    ("path", "field"), [("/corpora/new/", "files"), ("/corpora/1/metadata/", "sheet")]
)
def test_form_gets_a_page_with_507(session, path, field, size):
    response = session.post(session.url + path, files={field: ("a.csv", b"x" * size)})
    assert (response.status_code, response.headers["Content-Type"][:9]) == (507, "text/html")
    assert MESSAGE in response.text


@pytest.mark.parametrize("is_chunked", [False, True])
def test_api_gets_json_with_507(session, is_chunked):
    chunks = [b"x" * 100_000] * 70
    body = iter(chunks) if is_chunked else b"".join(chunks)
    response = session.post(f"{session.url}/api/v1/corpora", data=body)
    assert (response.status_code, response.json()) == (507, {"detail": MESSAGE})
    assert session.get(session.url).status_code == 200


def test_large_download_needs_no_disk(session):
    response = session.get(f"{session.url}/corpora/uploads/1/originals/")
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == ORIGINALS


@pytest.mark.parametrize("size", [200_000, 5_000_000])
def test_upload_widget_shows_the_message(session, browser, size):
    with browser.new_page() as page:
        page.goto(f"{session.url}/corpora/new/")
        file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"x" * size}
        page.get_by_label("Choose files").set_input_files(file)
        expect(page.get_by_role("alert")).to_have_text(MESSAGE, timeout=60_000)
