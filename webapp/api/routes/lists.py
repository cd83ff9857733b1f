from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema, Status

from webapp.accounts.middleware import Request
from webapp.api.schemas import Input, Name, Rows, Text, Window
from webapp.wordlists import contents, editing
from webapp.wordlists.models import WordList
from webapp.wordlists.views import editable

router = Router()


class EntryIn(Input):
    word: Text
    kind: Text = ""


class ListIn(Input):
    name: Name = Field(min_length=1)
    role: WordList.Role = WordList.Role.KNOWN
    entries: list[EntryIn] = []


class Changes(Input):
    add: list[EntryIn] = Field([], description="A kind replaces an earlier one; none keeps it.")
    remove: list[Text] = Field([], max_length=20_000)


class ListOut(Schema):
    id: int
    name: str
    role: str
    size: int


class EntryOut(Schema):
    word: str
    kind: str
    note: str


def _add(request: Request, word_list: WordList, entries: list[EntryIn]) -> None:
    editing.add(word_list, [(entry.word, entry.kind) for entry in entries], by=request.user)


@router.get("", response=list[ListOut])
def list_word_lists(request: Request) -> Any:
    return WordList.objects.visible_to(request.user)


@router.post("", response={201: ListOut})
def create_list(request: Request, body: ListIn) -> Any:
    with transaction.atomic():
        word_list = WordList.objects.create(owner=request.user, name=body.name, role=body.role)
        _add(request, word_list, body.entries)
    return Status(201, word_list)


@router.get("/{int:list_id}", response=ListOut)
def read_list(request: Request, list_id: int) -> WordList:
    return get_object_or_404(list_word_lists(request), pk=list_id)


@router.get("/{int:list_id}/entries", response=Rows[EntryOut])
def list_entries(request: Request, list_id: int, window: Query[Window]) -> Any:
    return window.of(contents.table(read_list(request, list_id)))


@router.post("/{int:list_id}/entries", response=ListOut)
def change_entries(request: Request, list_id: int, body: Changes) -> WordList:
    """Touches only the words that it names, so two people can work on one list at once."""
    word_list = editable(request, list_id)
    with transaction.atomic():
        if body.remove:
            editing.remove(word_list, body.remove, by=request.user)
        if body.add:
            _add(request, word_list, body.add)
    return word_list


@router.delete("/{int:list_id}", response={204: None})
def delete_list(request: Request, list_id: int) -> Any:
    word_list = read_list(request, list_id)
    if word_list.owner != request.user:
        raise PermissionDenied
    word_list.delete()
    return Status(204, None)
