import io
import tracemalloc
import zipfile

import polars as pl
import pytest
from django.http import HttpResponse
from hypothesis import given
from hypothesis import strategies as st

from analysis import InputError
from analysis.results.exports import csv_streams, excel, write_csv
from analysis.results.table_parts import TableParts
from tests.webapp.runs.fixtures import chronicle, make_run  # noqa: F401
from webapp.files import downloads
from webapp.files.downloads import attachment, csv_response


def read_sheets(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def start_stream():
    return attachment("a.txt", "text/plain", iter([b"x" * downloads.MAX_BUFFERED_BYTES] * 3))


@given(
    st.lists(st.lists(st.text('天="\n', max_size=5), max_size=5), min_size=1, max_size=4),
    st.sampled_from(["frame", "counted", "iterator"]),
    st.sampled_from([0, 1000]),
)
def test_download_equals_the_written_file(tmp_path_factory, columns, form, buffered_bytes):
    parts = [pl.DataFrame({"text": cells}, {"text": pl.String}) for cells in columns]
    whole = pl.concat(parts)
    tables = {"frame": whole, "counted": TableParts(iter(parts), len(whole))}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(excel, "MAX_ROWS", 4)
        patch.setattr(csv_streams, "_CHUNK_BYTES", 8)
        patch.setattr(csv_streams, "_SPOOL_MEMORY_BYTES", 16)
        patch.setattr(downloads, "MAX_BUFFERED_BYTES", buffered_bytes)
        path = write_csv(whole, tmp_path_factory.mktemp("csv") / "part.csv")
        response = csv_response(tables.get(form, iter(parts)), "a")
        assert read_sheets(response.getvalue()) == read_sheets(path.read_bytes())
    assert f'filename="a{path.suffix}"' in response["Content-Disposition"]


def test_concordance_download_holds_a_fraction_of_its_size(make_run, client):  # noqa: F811
    text = chronicle(lines=40_000)
    run = make_run({"a.txt": text})
    tracemalloc.start()
    try:
        response = client.get(f"/concordance/{run.pk}/lines.csv", {"q": "。", "context": 500})
        counts = [(len(chunk), chunk.count(b"\n")) for chunk in response]
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    size, line_count = map(sum, zip(*counts, strict=True))
    assert line_count == text.count("。") + 1
    assert peak_bytes < size / 2
    assert isinstance(response, HttpResponse)  # The views of trends test for this.


@pytest.mark.parametrize("is_counted", [False, True])
def test_input_error_reaches_the_view(is_counted):
    def iter_parts():
        yield pl.DataFrame({"text": ["天下"]})
        raise InputError("No such group.")

    with pytest.raises(InputError, match="No such group"):
        csv_response(TableParts(iter_parts(), 2) if is_counted else iter_parts(), "a")


@pytest.mark.usefixtures("transactional_db")  # Closing a response may close the connection.
def test_streams_beyond_the_limit_are_refused_until_one_closes():
    streams = [start_stream() for _ in range(downloads.MAX_STREAMS)]
    refused = start_stream()
    assert refused.status_code == 503
    assert "4 large downloads" in refused.text
    assert attachment("a.txt", "text/plain", iter([b"small"])).content == b"small"
    streams[0].close()
    streams.append(start_stream())
    assert len(streams[-1].getvalue()) == 3 * downloads.MAX_BUFFERED_BYTES
    assert start_stream().status_code == 503
