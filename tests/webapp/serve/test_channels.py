import socket
import threading
from itertools import repeat

from waitress import wasyncore

from webapp.server.channels import create_web_server


def test_client_that_stops_reading_releases_its_thread():
    closed = threading.Event()

    def application(environ, start_response):
        start_response("200 OK", [])
        try:
            yield from repeat(b"x" * 100_000, 10_000)
        finally:
            closed.set()

    listener = socket.create_server(("127.0.0.1", 0))
    socket_map = {}
    server = create_web_server(application, listener, map=socket_map, threads=1, channel_timeout=1)
    try:
        with socket.create_connection(listener.getsockname()) as client:
            client.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            for _ in range(3000):
                wasyncore.loop(timeout=0.01, map=socket_map, count=1)
                if closed.is_set():
                    break
            assert closed.is_set()
    finally:
        wasyncore.close_all(socket_map)
        server.task_dispatcher.shutdown()
