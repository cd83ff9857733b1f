"""Replaces scope names (`corpora:1,2`, `corpora:1,2:READER` or a random one) with rows.

After a restore, a new corpus could get the id of a deleted one, and with it the same scope name.
Such a name gives several scopes: a run has real links to its corpora, and a list cannot belong to a
corpus that is newer than itself.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from django.conf import settings
from django.db import migrations

PREFIX = "corpora:"


def fill_scope_keys(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("runs", "Run").objects
    word_lists = apps.get_model("wordlists", "WordList").objects.exclude(scope_name="")
    paragraphs = apps.get_model("runs", "CorrectedParagraph").objects
    names = {row.scope_name for rows in (runs, word_lists) for row in rows.only("scope_name")}
    for name in sorted(names | set(paragraphs.values_list("scope_name", flat=True))):
        split_scope(
            apps, name, *(rows.filter(scope_name=name) for rows in (runs, word_lists, paragraphs))
        )


def split_scope(apps: Any, name: str, runs: Any, word_lists: Any, paragraphs: Any) -> None:
    corpus_ids, reader_id = parse_scope_name(name)
    corpora = list(apps.get_model("corpora", "Corpus").objects.filter(pk__in=corpus_ids))
    scopes: dict[frozenset[int], Any] = {}

    def get_scope(members: Iterable[Any]) -> Any:
        ids = frozenset(corpus.pk for corpus in members)
        if ids not in scopes:
            scopes[ids] = apps.get_model("wordlists", "ReviewScope").objects.create(
                corpus_count=len(corpus_ids), reader_id=reader_id
            )
            scopes[ids].corpora.set(ids)
        return scopes[ids]

    runs_by_scope = defaultdict(list)
    for run in runs:
        run.scope = get_scope(run.corpora.filter(pk__in=corpus_ids))
        run.save(update_fields=["scope"])
        runs_by_scope[run.scope].append(run)
    for word_list in word_lists:
        word_list.scope = get_scope(each for each in corpora if each.created <= word_list.created)
        word_list.save(update_fields=["scope"])
    if paragraphs.exists():
        get_scope(corpora)
        assign_paragraphs(paragraphs, {scope: runs_by_scope[scope] for scope in scopes.values()})


def assign_paragraphs(paragraphs: Any, runs_by_scope: dict[Any, list[Any]]) -> None:
    """A correction has no date, so it goes to each scope that has a run with its text."""
    if len(runs_by_scope) == 1:
        paragraphs.update(scope=next(iter(runs_by_scope)))
        return
    lines_by_scope = {
        scope: {line for run in runs for line in read_lines(run)}
        for scope, runs in runs_by_scope.items()
    }
    newest = max(runs_by_scope, key=lambda scope: scope.corpora.count())
    for row in list(paragraphs):
        holders = [scope for scope, lines in lines_by_scope.items() if row.text in lines]
        for scope in holders or [newest]:
            row.scope = scope
            row.save()
            row.pk = None  # Another scope gets a copy.


def read_lines(run: Any) -> list[str]:
    try:
        codes = np.load(settings.DATA_DIR / "runs" / run.key.hex / "result" / "codes.npy")
    except (OSError, ValueError):
        return []
    return codes.astype("<u4").tobytes().decode("utf-32-le", "replace").split("\n")


def parse_scope_name(name: str) -> tuple[list[int], int | None]:
    if not name.startswith(PREFIX):
        return [], None
    ids, _, reader_id = name.removeprefix(PREFIX).partition(":")
    return [int(each) for each in ids.split(",")], int(reader_id) if reader_id else None


def choose_hidden_lists(apps: Any, schema_editor: Any) -> None:
    """A run keeps the lists that hid words in it for its owner, or for its corpora's members."""
    hidden = apps.get_model("wordlists", "WordList").objects.filter(role="hidden", scope_name="")
    for run in apps.get_model("runs", "Run").objects.all():
        corpora = run.corpora.all()
        run.hidden_lists.set(
            {*hidden.filter(owner=run.owner_id), *hidden.filter(corpora__in=corpora)}
        )


def fill_scope_names(apps: Any, schema_editor: Any) -> None:
    for scope in apps.get_model("wordlists", "ReviewScope").objects.all():
        ids = sorted(scope.corpora.values_list("pk", flat=True))
        name = PREFIX + ",".join(map(str, ids)) + (f":{scope.reader_id}" if scope.reader_id else "")
        is_complete = len(ids) == scope.corpus_count > 0
        for rows in (scope.runs, scope.word_lists, scope.corrected_paragraphs):
            rows.update(scope_name=name if is_complete else f"scope-{scope.pk}")


class Migration(migrations.Migration):
    dependencies = [("runs", "0002_add_scope_keys")]

    operations = [
        migrations.RunPython(fill_scope_keys, fill_scope_names),
        migrations.RunPython(choose_hidden_lists, migrations.RunPython.noop),
    ]
