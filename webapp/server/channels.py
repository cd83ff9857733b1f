"""waitress, adapted to a full disk and to clients that stop reading."""

import io
import socket
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server

if TYPE_CHECKING:
    from wsgiref.types import WSGIApplication

# A thread that streams a response waits while more than this is unsent.
MAX_UNSENT_BYTES = 4 << 20


class DiscardedBody(io.BytesIO):
    """The `wsgi.input` of a request whose body could not be spooled. See `StorageFailures`."""

    def __init__(self, spool_error: OSError) -> None:
        super().__init__()
        self.spool_error = spool_error


class RequestBuffer(OverflowableBuffer):
    """Discards the rest of the body after a failed write.

    A client that is still sending does not read a response, and closing would reset its connection.
    """

    _error: OSError | None = None

    def append(self, s: bytes) -> None:
        if self._error:
            return
        try:
            super().append(s)
        except OSError as error:
            self._error = OSError(*error.args)  # The traceback would keep a partial file open.
            with suppress(OSError):  # Closing flushes, which fails again.
                self.close()
            self.buf = None

    def getfile(self) -> Any:
        return DiscardedBody(self._error) if self._error else super().getfile()


class RequestParser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = RequestBuffer(self.adj.inbuf_overflow)


class Channel(HTTPChannel):
    parser_class = RequestParser

    def writable(self) -> bool:
        # waitress applies `channel_timeout` only between requests, so a client that stops reading
        # a stream would block its thread forever. After a shutdown, the next write fails.
        is_blocked = self.total_outbufs_len > self.adj.outbuf_high_watermark
        is_idle = time.time() - self.last_activity > self.adj.channel_timeout
        if self.requests and is_blocked and is_idle and self.socket:
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)
        return super().writable()


def create_web_server(
    application: "WSGIApplication", listener: socket.socket, **adjustments: Any
) -> BaseWSGIServer:
    """A server on `listener` that writes no response to disk. `adjustments` are waitress's."""
    server = create_server(
        application,
        sockets=[listener],
        outbuf_overflow=sys.maxsize,
        outbuf_high_watermark=MAX_UNSENT_BYTES,
        **adjustments,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    return server
