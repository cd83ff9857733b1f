"""Keep, and the choice of its list."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from webapp.accounts.middleware import Request
from webapp.corpora.models import Corpus
from webapp.trends import kept_phrases
from webapp.trends.forms import KeepForm
from webapp.wordlists.views import send


@require_POST
def keep_phrase(request: Request, pk: int) -> HttpResponse:
    """Add `word` to `word_list`, or to the corpus's default list if that is empty.

    Without `word`, only record the choice of list, and reload the page to show what it holds.
    """
    corpus = get_object_or_404(Corpus.objects.visible_to(request.user), pk=pk)
    form, phrases = KeepForm(request.user, request.POST), request.POST.getlist("word")
    if form.is_valid():
        word_list = form.cleaned_data["word_list"]
        kept_phrases.save_choice(request, corpus, word_list)
        if phrases and not word_list:
            default = kept_phrases.get_or_create_default_list(request.user, corpus)
            parameters = request.POST.copy()
            parameters["word_list"] = str(default.pk)
            request.POST = parameters  # type: ignore[assignment]
    # `send` reports a list that has been deleted or unshared since the page was shown.
    return send(request, phrases) if phrases else HttpResponseClientRefresh()
