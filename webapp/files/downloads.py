"""Responses that a browser saves as a file."""

import threading
import weakref
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from webapp.files.filenames import file_stem

if TYPE_CHECKING:
    import polars as pl

MAX_BUFFERED_BYTES = 8 << 20
# A stream occupies one of the web server's threads for as long as its client takes.
MAX_STREAMS = 4
RETRY_SECONDS = 30

_stream_slots = threading.BoundedSemaphore(MAX_STREAMS)


class StreamedResponse(StreamingHttpResponse, HttpResponse):  # type: ignore[misc]
    """Holds a stream slot until it is closed. It is an HttpResponse for views that test for one."""

    def __init__(self, chunks: Iterator[bytes], content_type: str) -> None:
        HttpResponseBase.__init__(self, content_type)
        self.streaming_content = chunks
        # The finalizer runs once: on `close`, or when a middleware has dropped this response.
        self._release_slot = weakref.finalize(self, _stream_slots.release)

    def close(self) -> None:
        self._release_slot()
        super().close()


def attachment(name: str, content_type: str, content: bytes | Iterable[bytes]) -> HttpResponse:
    """`content` in chunks is streamed if it is larger than MAX_BUFFERED_BYTES.

    That much is computed here, so that an error in starting it reaches the view.
    """
    chunks = iter([content] if isinstance(content, bytes) else content)
    opening, size = [], 0
    for chunk in chunks:
        opening.append(chunk)
        size += len(chunk)
        if size > MAX_BUFFERED_BYTES and not isinstance(content, bytes):
            if not _stream_slots.acquire(blocking=False):
                return _refuse_stream()
            response: HttpResponse = StreamedResponse(_resume(opening, chunks), content_type)
            break
    else:
        response = HttpResponse(b"".join(opening), content_type)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def csv_response(table: "pl.DataFrame | Iterable[pl.DataFrame]", name: str) -> HttpResponse:
    from analysis.results.exports import stream_csv

    return attachment(*stream_csv(table, file_stem(name)))


def _resume(opening: list[bytes], chunks: Iterator[bytes]) -> Iterator[bytes]:
    while opening:
        yield opening.pop(0)
    yield from chunks


def _refuse_stream() -> HttpResponse:
    reason = _(
        "The server is already sending %(limit)d large downloads, which is its limit."
        " Try again when one has finished."
    )
    page = render_to_string("unavailable.html", {"reason": reason % {"limit": MAX_STREAMS}})
    return HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
