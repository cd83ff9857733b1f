"""The API's URLs, its one way in, and its errors, which are all `{"detail": "a sentence"}`."""

import logging
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.urls import path
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.renderers import JSONRenderer
from ninja.security import HttpBearer

from analysis import __version__
from analysis.checksums import DamagedDataError
from analysis.messages import InputError
from webapp.accounts.models import Token, User
from webapp.api.routes import corpora, lists, results, runs
from webapp.api.schemas import reject_unknown_options
from webapp.jobs import failures

logger = logging.getLogger(__name__)

PREFIX = "api/v1/"


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := Token.user_of(token):
            request.user = user
        return user


class Legible(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        """An error may quote half a surrogate pair, which JSON can escape but UTF-8 cannot hold."""
        text = super().render(request, data, response_status=response_status)
        return text.encode(errors="backslashreplace")


class Api(NinjaAPI):
    def get_root_path(self, path_params: dict[str, Any]) -> str:
        return f"/{PREFIX}"


api = Api(
    title="TopWORDS Workbench",
    version=__version__,
    description="Make a token on your Account page, and send it as `Authorization: Bearer TOKEN`.",
    auth=Bearer(),
    renderer=Legible(),
    docs_url=None,
)
api.add_decorator(reject_unknown_options)
api.add_router("/corpora", corpora.router, tags=["Corpora"])
api.add_router("/lists", lists.router, tags=["Word lists"])
api.add_router("/runs", runs.router, tags=["Runs"])
api.add_router("/runs", results.router, tags=["Results"])


def explain(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case AuthenticationError():
            status, detail = 401, "Send a valid token, as the header “Authorization: Bearer TOKEN”."
        case PermissionDenied():
            status, detail = 403, "Only its owner can do that."
        case Http404():
            status, detail = 404, "It does not exist, or you may not do that with it."
        case ValidationError():
            status, detail = 422, " ".join(map(_complaint, error.errors))
        case DamagedDataError():
            logger.error("%s", error)
            status = 409
            detail = (
                f"The stored file {error.file_name} is damaged. "
                "Make the result again, or restore a backup."
            )
        case InputError():
            status, detail = 422, str(error)
        case SuspiciousOperation() | MultiPartParserError():
            status, detail = 400, f"The request cannot be read: {error}"
        case _ if failures.status(error):
            raise error  # It is answered as for a page.
        case _:
            logger.error("%s %s failed", request.method, request.path, exc_info=error)
            status, detail = 500, "The server failed. Its log says why."
    response = api.create_response(request, {"detail": detail}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _complaint(error: dict[str, Any]) -> str:
    """The place begins with the part of the request, and in a body with the argument's name."""
    part, *place = error["loc"]
    names = place[1:] if part == "body" else place
    return f"{'.'.join(map(str, names)) or part}: {error['msg']}."


for kind in (Exception, AuthenticationError, Http404, ValidationError):
    api.add_exception_handler(kind, explain)

urlpatterns = [path(PREFIX, api.urls)]
