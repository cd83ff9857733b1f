"""Editing one entry, which a colleague may move or remove meanwhile."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from webapp.accounts.middleware import Request
from webapp.accounts.stale import SEEN
from webapp.wordlists import editing, notes
from webapp.wordlists.forms import EntryForm
from webapp.wordlists.models import MAX_WORD_LENGTH, Entry, RetainedNote, WordList
from webapp.wordlists.views import get_locked_list, redirect_back


@transaction.atomic
def edit_entry(request: Request, pk: int, entry_id: int) -> HttpResponse:
    """The form sends its `original_word`, by which a moved entry is found again."""
    word_list = get_locked_list(request, pk)
    original_word = request.POST.get("original_word", "").replace("\0", "")[:MAX_WORD_LENGTH]
    entry = word_list.entries.filter(pk=entry_id).first()
    if entry is None:
        related = notes.select_related_lists(word_list) & WordList.objects.editable_by(request.user)
        entry = Entry.objects.filter(word_list__in=related, word=original_word).first()
    if entry is None:
        return _handle_missing_entry(request, word_list, original_word)
    context = {"word_list": entry.word_list, "original_word": entry.word}
    form = EntryForm(request.POST or None, instance=entry)
    if not form.is_valid():
        return render(request, "wordlists/entry.html", context | {"form": form})
    editing.save(entry, by=request.user)
    if entry.word_list != word_list:
        text = _("Saved. Somebody has meanwhile moved %(word)s to “%(name)s”.")
        messages.warning(request, text % {"word": entry.word, "name": entry.word_list.name})
    return redirect_back(request, word_list.get_absolute_url())


def _handle_missing_entry(request: Request, word_list: WordList, word: str) -> HttpResponse:
    """Keeps what was typed. Only a second save undoes the colleague's removal."""
    if not word:
        messages.warning(request, _("That entry is no longer in this list."))
        return redirect(word_list)
    data = request.POST.copy()
    data.pop(SEEN, None)  # No stored values are left to conflict with.
    form = EntryForm(data, instance=Entry(word_list=word_list))
    related = notes.select_related_lists(word_list)
    retained = RetainedNote.objects.filter(word_list__in=related, word=word)
    is_valid = form.is_valid()
    if is_valid and "restore" in request.POST:
        retained.delete()
        editing.save(form.instance, by=request.user)
        return redirect_back(request, word_list.get_absolute_url())
    if is_valid and word_list.scope_id and form.instance.note:
        retained.delete()
        word_list.retained_notes.create(word=word, text=form.instance.note)
        text = _("Somebody has meanwhile cleared the decision on %(word)s. Review shows your note.")
        messages.warning(request, text % {"word": word})
        return redirect_back(request, word_list.get_absolute_url())
    context = {"word_list": word_list, "original_word": word, "form": form, "is_removed": True}
    return render(request, "wordlists/entry.html", context)
