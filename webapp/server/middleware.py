"""What happens around every request, whichever app answers it."""

import logging
import sys
import time
from contextlib import suppress

from django.core.signals import got_request_exception
from django.db import OperationalError, connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from webapp.jobs import disk, failures
from webapp.pages.security import Responder
from webapp.pages.translation import translated

logger = logging.getLogger(__name__)

_UNHANDLED_ERROR = "topwords.unhandled_error"


def log_requests(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        if match := request.resolver_match:
            # The pattern, since the address itself may hold a secret link or a search.
            milliseconds = (time.perf_counter() - began) * 1000
            line = (request.method, match.route, response.status_code, milliseconds)
            logger.info("%s /%s %s %.0f ms", *line)
        return response

    return middleware


@receiver(got_request_exception)
def record_exception(request: HttpRequest | None, **kwargs: object) -> None:
    """`process_exception` sees only a view's errors, not those of a middleware.

    The CSRF check writes uploaded files to disk, for example, and the session is saved afterwards.
    """
    if request is not None:
        request.META[_UNHANDLED_ERROR] = sys.exception()


class StorageFailures(MiddlewareMixin):
    """Says so when the disk is full, or the database is away or refuses a value."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Set by `channels.DiscardedBody`.
        if spool_error := getattr(request.META.get("wsgi.input"), "spool_error", None):
            if response := self.process_exception(request, spool_error):
                return response
            raise spool_error
        try:
            connection.cursor().close()  # Connects again if the database has been restarted.
        except OperationalError as error:
            return self.process_exception(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        error = request.META.pop(_UNHANDLED_ERROR, None)
        return (error and self.process_exception(request, error)) or response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (status := failures.status(error)):
            return None
        if disk.is_full(error):
            disk.release_reserve()  # So that people can log in and delete something.
            for handler in request.upload_handlers:
                with suppress(OSError):
                    handler.upload_interrupted()  # Deletes a partly written file.
        logger.error("A request could not be answered", exc_info=error)
        if request.path == "/health":
            return JsonResponse({"status": "no database"}, status=503)
        reason = translated(failures.reason(error))
        if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
            return JsonResponse({"detail": reason}, status=status)
        # Without the request, which would ask the database who the user is.
        page = render_to_string("unavailable.html", {"reason": reason})
        return HttpResponse(page, status=status)
