"""View decorators that every app may use."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect

View = Callable[..., HttpResponseBase]


def require_post_or_redirect(view_name: str) -> Callable[[View], View]:
    """For a POST view that shows its form's errors, so that its address ends up in the browser.

    A GET of that address, as after a change of language, goes to `view_name` with the same
    arguments.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def dispatch(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            if request.method != "POST":
                return redirect(view_name, **kwargs)
            return view(request, **kwargs)

        return dispatch

    return decorate
