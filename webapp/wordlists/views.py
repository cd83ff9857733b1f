from collections.abc import Collection, Mapping
from typing import Any

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.accounts.stale import fingerprint
from webapp.corpora.models import Corpus
from webapp.corpora.variants import variants_for
from webapp.files.downloads import attachment, csv_response
from webapp.files.filenames import file_stem
from webapp.pages.paging import page_of
from webapp.pages.translation import translated
from webapp.wordlists import editing
from webapp.wordlists.forms import ROLE_HELP, ListForm, SendForm, WordsForm
from webapp.wordlists.models import MAX_KIND_LENGTH, WordList

LAST_LIST = "last_word_list"
PAGE_SIZE = 100

# Sent with `request` and `word_list` when another page has added words to a list.
words_sent = Signal()


def editable(request: Request, pk: int) -> WordList:
    return get_object_or_404(WordList.objects.editable_by(request.user), pk=pk)


def get_locked_list(request: Request, pk: int) -> WordList:
    return get_object_or_404(WordList.objects.editable_by(request.user).select_for_update(), pk=pk)


@require_safe
def index(request: Request) -> HttpResponse:
    lists = WordList.objects.visible_to(request.user).select_related("job", "owner")
    roles = [(role.label, text) for role, text in ROLE_HELP.items()]
    return render(request, "wordlists/index.html", {"lists": lists, "roles": roles})


def new(request: Request) -> HttpResponse:
    form = ListForm(request.POST or None, instance=WordList(owner=request.user))
    words = WordsForm(request.POST or None, request.FILES or None)
    if form.is_valid() and words.is_valid():
        try:
            with transaction.atomic():
                words.add_to(form.save(), request.user)
            return redirect(form.instance)
        except InputError as error:
            words.add_error(None, translated(error.message))
    return render(request, "wordlists/new.html", {"form": form, "words": words})


def detail(request: Request, pk: int) -> HttpResponse:
    word_list = get_object_or_404(WordList.objects.visible_to(request.user), pk=pk)
    words = WordsForm(request.POST or None, request.FILES or None)
    if words.is_valid():
        try:
            _add_words(request, editable(request, pk), words)
            return redirect(word_list)
        except InputError as error:
            words.add_error(None, translated(error.message))
    search = request.GET.get("search", "").strip()[:100]
    entries: Any = word_list.entries.order_by("pk").values()
    if search:
        from webapp.wordlists import contents

        entries = contents.search(word_list, search, variants_for(request.user))
    context = {
        "word_list": word_list,
        "purpose": ROLE_HELP[WordList.Role(word_list.role)],
        "words": words,
        "shared_corpora": _select_shared_corpora(word_list),
        "search": search,
        "page": page_of(request, entries, PAGE_SIZE),
    }
    return render(request, "wordlists/detail.html", context)


def _select_shared_corpora(word_list: WordList) -> QuerySet[Corpus]:
    """The corpora through which colleagues see the list."""
    return word_list.corpora.filter(shares__isnull=False).distinct()


@require_safe
def history(request: Request, pk: int) -> HttpResponse:
    word_list = get_object_or_404(WordList.objects.visible_to(request.user), pk=pk)
    page = page_of(request, word_list.changes.select_related("author"))
    return render(request, "wordlists/history.html", {"word_list": word_list, "page": page})


def _add_words(request: Request, word_list: WordList, words: WordsForm) -> None:
    if words.cleaned_data["file"] and word_list.job and word_list.job.is_active:
        raise InputError("Another file is still being imported. Wait for it, or cancel it.")
    if (added := words.add_to(word_list, request.user)) is not None:
        _report(request, word_list, added)


def _report(request: Request, word_list: WordList, added: int) -> None:
    text = ngettext(
        "%(count)s new word was added to “%(name)s”.",
        "%(count)s new words were added to “%(name)s”.",
        added,
    )
    messages.success(request, text % {"count": intcomma(added), "name": word_list.name})


@transaction.atomic
def edit(request: Request, pk: int) -> HttpResponse:
    form = ListForm(request.POST or None, instance=get_locked_list(request, pk))
    if form.is_valid():
        form.instance.save(update_fields=ListForm.Meta.fields)
        return redirect(form.instance)
    return render(
        request, "wordlists/edit.html", {"form": form, "word_list": editable(request, pk)}
    )


def delete(request: Request, pk: int) -> HttpResponse:
    word_list = get_object_or_404(WordList, pk=pk, owner=request.user)
    if request.method != "POST":
        context = {"word_list": word_list, "shared_corpora": _select_shared_corpora(word_list)}
        return render(request, "wordlists/delete.html", context)
    word_list.delete()
    messages.success(request, _("“%(name)s” was deleted.") % {"name": word_list.name})
    return redirect("wordlists:index")


def as_shown(entry: Mapping[str, Any]) -> str:
    return fingerprint(f"{entry['word']}\n{entry['kind']}\n{entry['note']}")


@require_POST
@transaction.atomic
def change(request: Request, pk: int) -> HttpResponse:
    """Removes the ticked entries, or gives them a kind, unless they have changed unseen."""
    word_list, ticked = get_locked_list(request, pk), request.POST.getlist("word")
    stale = [
        entry["word"]
        for entry in word_list.entries.filter(word__in=ticked[:PAGE_SIZE]).values()
        if request.POST.get(f"seen-{entry['id']}") not in (None, as_shown(entry))
    ]
    if stale:
        notice = _("Somebody has decided about these meanwhile, and that stands: %(words)s")
        messages.warning(request, notice % {"words": ", ".join(stale)})
    words = [word for word in ticked if word not in stale]
    if "remove" in request.POST:
        count = editing.remove(word_list, words, by=request.user)
        text = ngettext("%(count)s word was removed.", "%(count)s words were removed.", count)
    else:
        kind = request.POST.get("kind", "")[:MAX_KIND_LENGTH]
        count = editing.set_kind(word_list, words, kind, by=request.user)
        text = ngettext("%(count)s word was changed.", "%(count)s words were changed.", count)
    messages.success(request, text % {"count": count})
    return redirect_back(request, word_list.get_absolute_url())


@require_POST
def add(request: Request) -> HttpResponse:
    return send(request, request.POST.getlist("word"))


def send(request: Request, words: Collection[str]) -> HttpResponse:
    """Answers the form of `{% send_to_list %}`, with these words."""
    form = SendForm(request.user, request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose one of your lists, or name a new one."))
    elif not words:
        messages.warning(request, _("Tick some words first."))
    else:
        try:
            word_list, added = form.send(words)
            request.session[LAST_LIST] = word_list.pk
            _report(request, word_list, added)
            words_sent.send(WordList, request=request, word_list=word_list)
        except InputError as error:
            messages.error(request, translated(error.message))
    return redirect_back(request, "wordlists:index")


def redirect_back(request: Request, otherwise: str) -> HttpResponse:
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, None)
    return redirect(url if is_ours else otherwise)


@require_safe
def export(request: Request, pk: int, suffix: str) -> HttpResponse:
    from webapp.wordlists import contents

    word_list = get_object_or_404(WordList.objects.visible_to(request.user), pk=pk)
    table = contents.table(word_list).drop("id")
    if suffix == "csv":
        return csv_response(table, word_list.name)
    if suffix != "txt":
        raise Http404
    lines = (table["word"] + "\n").str.join().item().encode()
    return attachment(f"{file_stem(word_list.name)}.txt", "text/plain; charset=utf-8", lines)
