"""A public link opens its run's pages to a browser, for as long as the link stands."""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from webapp.accounts.models import User
from webapp.runs.models import Run
from webapp.runs.tabs import all_tabs
from webapp.sharing.models import PublicLink

SESSION_KEY = "public_links"
MAX_REMEMBERED = 50


class Visits(MiddlewareMixin):
    """It stands before the `Gate`, which then lets the visitor in."""

    def process_view(self, request: HttpRequest, *arguments: Any) -> None:
        if visitor := visitor_for(request):
            request.user = visitor


def remember(request: HttpRequest, link: PublicLink) -> None:
    others = [token for token in request.session.get(SESSION_KEY, []) if token != link.token]
    request.session[SESSION_KEY] = [link.token, *others][:MAX_REMEMBERED]


def visitor_for(request: HttpRequest) -> User | None:
    """The visitor, if this request reads a page of a run that only a link opens to it."""
    tokens, match = request.session.get(SESSION_KEY), request.resolver_match
    if not (tokens and match and request.method in ("GET", "HEAD") and "pk" in match.kwargs):
        return None
    namespaces = {tab.view.partition(":")[0] for tab in all_tabs() if tab.for_visitors}
    closed = {tab.view for tab in all_tabs() if not tab.for_visitors}
    if match.namespace not in namespaces or match.view_name in closed:
        return None
    run_id = match.kwargs["pk"]
    if run_id not in PublicLink.working().filter(token__in=tokens).values_list("run", flat=True):
        return None
    is_member = Run.objects.visible_to(request.user).filter(pk=run_id).exists()
    return None if is_member else User.visitor(run_id)
