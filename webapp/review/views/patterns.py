"""Rejecting words by a pattern, such as `*曰`."""

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from analysis.messages import InputError, format_truncated_list
from webapp.accounts.middleware import Request
from webapp.pages.translation import translated
from webapp.runs.access import editable_run, finished_run
from webapp.runs.models import Run
from webapp.wordlists import editing
from webapp.wordlists.models import WordList


@require_POST
@finished_run
def change_patterns(request: Request, run: Run) -> HttpResponse:
    """Adds `pattern` to the run's list of rejected words, or removes `remove` from it."""
    from analysis.corpus.patterns import is_pattern
    from webapp.runs import decisions

    editable_run(request, run.pk)
    pattern = request.POST.get("pattern", "").strip()
    try:
        with transaction.atomic():
            rejected = decisions.open_lists(run)[WordList.Role.FORBIDDEN]
            if "remove" in request.POST:
                editing.remove(rejected, [request.POST["remove"]], request.user, keep_notes=True)
            elif is_pattern(pattern):
                editing.add(rejected, [(pattern, "")], by=request.user)
                _report_matches(request, run, pattern)
            else:
                text = _("“%(pattern)s” is no pattern. Give some characters and a *, as in *曰.")
                messages.error(request, text % {"pattern": pattern})
    except InputError as error:
        messages.error(request, translated(error.message))
    return redirect(reverse("review:index", args=[run.pk], query=request.GET))


def _report_matches(request: Request, run: Run, pattern: str) -> None:
    from webapp.runs.exclusions import match_review_patterns

    ids = match_review_patterns(run).filter(pattern=pattern)["id"]
    words = run.result.dictionary["word"].gather(ids).to_list()
    if not words:
        messages.warning(
            request, _("%(pattern)s rejects no further word of this run.") % {"pattern": pattern}
        )
        return
    text = ngettext(
        "%(pattern)s rejects %(count)s word of this run: %(words)s",
        "%(pattern)s rejects %(count)s words of this run: %(words)s",
        len(words),
    )
    values = {
        "pattern": pattern,
        "count": intcomma(len(words)),
        "words": format_truncated_list(words),
    }
    messages.success(request, text % values)
