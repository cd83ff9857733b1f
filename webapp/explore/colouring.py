"""The groups by which words are coloured: their kinds, their lists, or who uses them most."""

import uuid

import polars as pl
from django.utils.translation import gettext as _

from analysis import results
from analysis.context.grouping import grouping_fields
from analysis.context.maps import keenest_groups
from analysis.context.themes import Associations
from analysis.corpus.matching import WordMatcher
from analysis.results.caching import recent
from webapp.accounts.models import User
from webapp.explore.models import Exploration
from webapp.pages.translation import field_label
from webapp.runs import word_kinds
from webapp.runs.list_matches import match_entries_of, match_lists
from webapp.runs.models import Run
from webapp.wordlists import kinds
from webapp.wordlists.models import WordList

MAX_COLOURS = 16

_FIELD = "field:"


def choices(exploration: Exploration) -> dict[str, str]:
    """The ways to colour a map, the most natural one first."""
    ways = {"kind": _("kind"), "suggested": _("kind, with suggestions"), "list": _("word list")}
    for field in grouping_fields(exploration.run.result):
        ways[_FIELD + field] = _("the %s that uses a word most") % field_label(field)
    settings = exploration.settings
    own = "suggested" if settings["suggested"] else "kind"
    own = _FIELD + settings["field"] if settings["source"] == "groups" else own
    return {own: ways[own]} | ways


def groups(run: Run, user: User, colour: str, words: pl.Series) -> pl.Series:
    """The name of each word's group, or null. Of several lists, the shortest counts."""
    if colour.startswith(_FIELD):
        return keenest_groups(run.result, colour.removeprefix(_FIELD), words.to_numpy())
    if colour in ("kind", "suggested"):
        return label_kinds(stored_kinds(run, user, colour == "suggested")).gather(words)
    names = pl.repeat(None, run.result.dictionary.height, dtype=pl.String, eager=True)
    lists = sorted(WordList.objects.visible_to(user), key=lambda each: each.size)
    shortest = match_lists(run, lists).unique("id", keep="first")
    list_names = {each.pk: each.name for each in lists}
    names.scatter(shortest["id"], shortest["list_id"].replace_strict(list_names).cast(pl.String))
    return names.gather(words)


def commonest(groups: pl.Series) -> list[str]:
    """Those that get a colour of their own. The usual kinds keep their order, and so their hue."""
    counts = groups.drop_nulls().alias("group").value_counts()
    names = counts.sort("count", "group", descending=[True, False])["group"].head(MAX_COLOURS)
    usual = [label for label in map(kinds.label, kinds.USUAL) if label in names]
    return list(dict.fromkeys([*usual, *names]))


def known_kinds(run: Run, user: User, suggested: bool) -> pl.DataFrame:
    """Each `id` with its `kind`. A guess is taken for a kind only where that was asked for."""
    return word_kinds.table(run, user) if suggested else word_kinds.from_lists(run, user)


def stored_kinds(run: Run, user: User, suggested: bool) -> pl.Series:
    """Each word's kind or null, by id."""
    given = known_kinds(run, user, suggested)
    ids = run.result.dictionary["id"]
    return ids.replace_strict(given["id"], given["kind"], default=None, return_dtype=pl.String)


def get_item_kinds(exploration: Exploration, user: User) -> pl.Series:
    """`stored_kinds`, followed by the kinds of the items that are no word of the run."""
    run = exploration.run
    added = tuple(
        exploration.result(Associations).list_words(run.result)[run.result.dictionary.height :]
    )
    added_kinds = pl.repeat(None, len(added), dtype=pl.String, eager=True)
    if added and (lists := word_kinds.get_kind_lists(run, user)):
        versions = tuple((each.pk, each.revision) for each in lists)
        given = _match_added_items(run.result, (added, versions))
        added_kinds.scatter(given["id"], given["kind"])
    return pl.concat([stored_kinds(run, user, exploration.settings["suggested"]), added_kinds])


def label_kinds(stored: pl.Series) -> pl.Series:
    return stored.replace({kind: kinds.label(kind) for kind in kinds.USUAL})


@recent(4)
def _match_added_items(
    result: results.Run, key: tuple[tuple[str, ...], tuple[tuple[int, uuid.UUID], ...]]
) -> pl.DataFrame:
    """`key` has the items, and the id and revision of each list."""
    matcher = WordMatcher(key[0], result.variants)
    matches = pl.concat(match_entries_of(list_id, matcher) for list_id, _revision in key[1])
    return word_kinds.select_latest_kinds(matches)
