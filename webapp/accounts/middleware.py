"""Who is let in: a user who has logged in, the one person at this computer, or a link's visitor."""

from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from webapp.accounts.models import User

PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


class Request(HttpRequest):
    """A request that has been let in, for annotating views."""

    user: User


def is_local(request: HttpRequest) -> bool:
    """A proxy connects from loopback too, so the host name and headers count as well."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return False
    return (
        address.is_loopback
        and not (settings.PUBLIC_HOSTS or settings.TLS_PROXY)
        and split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS
        and not any(name.lower().startswith(PROXY_HEADERS) for name in request.headers)
    )


class Gate(MiddlewareMixin):
    """Every view needs a user, unless it is marked with Django's `login_not_required`."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not request.user.is_authenticated and (local_user := User.local()):
            if not is_local(request):
                return render(request, "403.html", {"not_local": True}, status=403)
            request.user = local_user
        return None

    def process_view(
        self, request: HttpRequest, view: Callable, *arguments: Any
    ) -> HttpResponse | None:
        if request.user.is_authenticated or not getattr(view, "login_required", True):
            return None
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()  # Not a login form inside a part of the page.
        return redirect_to_login(request.get_full_path())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        patch_cache_control(response, private=True)  # For a caching proxy.
        return response
