from typing import Any

from django import template

from webapp.accounts.middleware import Request
from webapp.wordlists import kinds
from webapp.wordlists.models import WordList
from webapp.wordlists.views import LAST_LIST, as_shown

register = template.Library()
register.filter("kind_label", kinds.label)
register.filter(as_shown)


@register.inclusion_tag("wordlists/_kinds.html")
def kind_suggestions(request: Request) -> dict[str, Any]:
    return {"kinds": map(kinds.label, dict.fromkeys([*kinds.USUAL, *kinds.in_use(request.user)]))}


@register.inclusion_tag("wordlists/_send.html", takes_context=True)
def send_to_list(context: template.Context, request: Request) -> dict[str, Any]:
    """Controls for a form that posts its `word` values to `wordlists:add`."""
    return {
        "request": request,
        "run": context.get("run"),
        "lists": WordList.objects.editable_by(request.user),
        "last": request.session.get(LAST_LIST),
        "roles": WordList.Role.choices,
    }
