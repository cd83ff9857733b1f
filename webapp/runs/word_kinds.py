"""The kinds that a run's words have for a user: from lists, by rule, or suggested."""

import hashlib
from collections.abc import Sequence

import polars as pl

from analysis.context.kinds import LIKELY, VERSION, rule_kinds
from webapp.accounts.models import User
from webapp.runs import exclusions, learned
from webapp.runs.list_access import select_applicable_lists
from webapp.runs.list_matches import MAX_UNCACHED_SIZE, match_lists
from webapp.runs.models import Run
from webapp.wordlists.models import DecisionList, WordList

# With fewer examples than this, a kind's suggestions stay on the Kinds page.
ENOUGH_EXAMPLES = 5

_COLUMNS = pl.Schema({"id": pl.UInt32, "kind": pl.String, "source": pl.String, "score": pl.Float64})


def table(run: Run, user: User) -> pl.DataFrame:
    """The `id`, `kind`, `source` and `score` of each word that has a kind.

    The source is a "list" of the user's, or else a "rule", or else "suggested", with a score.
    """
    given = from_lists(run, user)
    parts = [
        given.with_columns(source=pl.lit("list")),
        rule_kinds(run.result).with_columns(source=pl.lit("rule")),
    ]
    enough = examples(run, given).filter(pl.len().over("kind") >= ENOUGH_EXAMPLES)
    if taught := enough["kind"].unique().to_list():
        likely = _suggest(run, user, given).filter(
            pl.col("score") >= LIKELY, pl.col("kind").is_in(taught)
        )
        parts.append(likely.select("id", "kind", "score", source=pl.lit("suggested")))
    found = pl.concat([pl.DataFrame(schema=_COLUMNS), *parts], how="diagonal")
    return found.unique("id", keep="first", maintain_order=True)


def from_lists(run: Run, user: User) -> pl.DataFrame:
    """The `id` and `kind` of each word to which a list gives one. A rejected word has none."""
    given = select_latest_kinds(match_lists(run, get_kind_lists(run, user)))
    if given.is_empty():
        return given
    return given.filter(~pl.col("id").is_in(exclusions.find_rejected_ids(run).implode()))


def select_latest_kinds(matches: pl.DataFrame) -> pl.DataFrame:
    """The `id` and latest `kind` of each word in `matches`. In a tie, the first list wins."""
    list_rank = pl.col("list_id").rle_id()
    return (
        matches.filter(pl.col("kind") != "")
        .sort(-pl.col("kind_timestamp"), list_rank, "distance", maintain_order=True)
        .unique("id", keep="first")
        .select("id", "kind")
    )


def get_kind_lists(run: Run, user: User) -> list[WordList]:
    """The lists that give kinds. Among undated kinds, answers come first, and then short lists."""
    lists = select_applicable_lists(run, user).exclude(role=WordList.Role.FORBIDDEN)
    return sorted(
        (each for each in lists.select_related("decisions") if each.kinds),
        key=lambda each: (
            not hasattr(each, "decisions"),
            each.role == WordList.Role.REFERENCE,
            each.size,
            each.pk,
        ),
    )


def examples(run: Run, given: pl.DataFrame) -> pl.DataFrame:
    """Those of the words `from_lists` that can teach: one that is never a token has no company."""
    return given.filter(run.result.dictionary["count"].gather(given["id"]) > 0)


def suggestions(run: Run, user: User) -> pl.DataFrame:
    """The `id`, `word`, `kind` and `score` of the other unexcluded words, surest first."""
    return _suggest(run, user, from_lists(run, user))


def find_rejected_kinds(run: Run, user: User) -> pl.DataFrame:
    """The `id` of each word that was answered "No", with the `kind` that it is not."""
    kinds = {each.word_list: each.rejects for each in _get_rejection_lists(run, user)}
    by_list_id = {word_list.pk: kind for word_list, kind in kinds.items()}
    kind = pl.col("list_id").replace_strict(by_list_id).cast(pl.String)
    return match_lists(run, kinds).select("id", kind=kind).unique(maintain_order=True)


def by_word(run: Run, user: User) -> dict[str, str]:
    """For exports, where a guess must not pass for a decision: its kind is "suggested person".

    Until the user gives kinds there are none, so that exports tag every word found as a term.
    """
    found = table(run, user)
    if "list" not in found["source"]:
        return {}
    mark = pl.when(source="suggested").then(pl.lit("suggested ")).otherwise(pl.lit(""))
    marked = found.select(mark + pl.col("kind")).to_series()
    return dict(zip(run.result.dictionary["word"].gather(found["id"]), marked, strict=True))


def compute_revision(run: Run, user: User) -> str:
    """A digest that changes whenever `table` or the excluded words may."""
    lists = [
        *get_kind_lists(run, user),
        *(each.word_list for each in _get_rejection_lists(run, user)),
        *WordList.objects.filter(scope=run.scope_id),
        *exclusions.get_hidden_lists(run),
    ]
    revisions = b"".join(word_list.revision.bytes for word_list in lists)
    return hashlib.sha256(b"%d" % VERSION + revisions).hexdigest()


def prepare(run: Run, word_lists: Sequence[WordList]) -> None:
    """Does beforehand, in a job, what the first page to use these lists would wait for."""
    match_lists(run, (each for each in word_lists if each.size > MAX_UNCACHED_SIZE))
    if any(each.kinds for each in word_lists):
        learned.profiles(run, run.result)


def _suggest(run: Run, user: User, given: pl.DataFrame) -> pl.DataFrame:
    suggested = learned.suggestions(run, given, find_rejected_kinds(run, user))
    return suggested.filter(~pl.col("id").is_in(exclusions.find_excluded_ids(run).implode()))


def _get_rejection_lists(run: Run, user: User) -> list[DecisionList]:
    markers = DecisionList.objects.filter(word_list__in=select_applicable_lists(run, user))
    return list(markers.exclude(rejects="").select_related("word_list").order_by("pk"))
