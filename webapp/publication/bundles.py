"""A run's bundle is one of its exports. Beside the run, it carries the present decisions."""

import hashlib

import polars as pl

from analysis.corpus.patterns import is_pattern
from analysis.messages import Progress
from analysis.results.publication.layout import Lists
from analysis.results.publication.packing import write_bundle
from webapp.accounts.models import User
from webapp.files.filenames import file_stem
from webapp.runs import corrections, decisions, exclusions, word_kinds
from webapp.runs.list_matches import find_listed_ids, match_lists
from webapp.runs.models import Export, Run
from webapp.wordlists.models import WordList

FORMAT = "bundle"
# Keys of `Lists`, beside the verdicts. The second has each word with the kind that it is not.
KINDS, REJECTED_KINDS = "kinds", "rejected_kinds"


def compute_revision(run: Run, user: User) -> str:
    """Changes whenever the bundle's contents would."""
    parts = [
        run.name,
        word_kinds.compute_revision(run, user),
        corrections.compute_revision(run.scope),
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def write(export: Export, progress: Progress) -> None:
    run, user = export.run, export.owner
    lists = _collect_decisions(run, user)
    lists[KINDS] = _pair_words(run, word_kinds.from_lists(run, user))
    lists[REJECTED_KINDS] = _pair_words(run, word_kinds.find_rejected_kinds(run, user))
    path = export.folder / f"{file_stem(run.name)} - bundle.zip"
    current = corrections.of_scope(run.scope)
    export.record_file(write_bundle(run.result, path, run.name, lists, progress, current))


def _collect_decisions(run: Run, user: User) -> Lists:
    """Of a list that is not shared with `user`, only what Review shows: its words in this run."""
    visible = WordList.objects.visible_to(user).filter(scope=run.scope_id)
    latest_kinds = set(word_kinds.from_lists(run, user).rows())
    lists: Lists = {}
    for word_list in decisions.lists_of(run):
        matches = match_lists(run, [word_list])["word", "id", "kind"].rows()
        shown = {word for word, _, _ in matches}
        superseded = {word for word, *given in matches if tuple(given) not in latest_kinds}
        lists[word_list.role] = [
            (word, "" if word in superseded else kind)
            for word, kind in word_list.entries.order_by("pk").values_list("word", "kind")
            if word_list in visible or word in shown or is_pattern(word)
        ]
    hidden = find_listed_ids(run, exclusions.get_hidden_lists(run))
    words = run.result.dictionary["word"].gather(hidden)
    lists.setdefault(WordList.Role.HIDDEN.value, []).extend((word, "") for word in words)
    return lists


def _pair_words(run: Run, kinds: pl.DataFrame) -> list[tuple[str, str]]:
    kinds = kinds.sort("id", "kind")
    return list(zip(run.result.dictionary["word"].gather(kinds["id"]), kinds["kind"], strict=True))
