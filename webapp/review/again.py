"""A run of the same text and settings, with what has been decided and corrected since."""

from django.urls import reverse

from analysis import results
from analysis.corpus import match_entries
from analysis.corpus.patterns import is_pattern, split_literals
from analysis.results.concordance import search_many
from analysis.results.publication.repeating import documents_read
from webapp.accounts.models import User
from webapp.runs import corrections, decisions, exclusions, starting
from webapp.runs.models import Run
from webapp.sharing.models import KeptRun
from webapp.wordlists.models import WordList

Role = WordList.Role


def start_again(user: User, earlier: Run) -> Run:
    """Raises InputError."""
    result = earlier.result
    decided = [each for each in decisions.lists_of(earlier) if each.size]
    others = earlier.word_lists.exclude(scope=earlier.scope)
    open_lists = list(others.filter(pk__in=WordList.objects.visible_to(user)))
    starting.check_imported([], [*open_lists, *decided])
    known, forbidden = (starting.words_of(open_lists, r) for r in (Role.KNOWN, Role.FORBIDDEN))
    if others.count() > len(open_lists):
        # A colleague's own list counts as it did for the earlier run, whatever it holds now.
        known += _select_entries_in_text(result, result.known)
        forbidden += _select_entries_in_text(result, result.forbidden)
    accepted, hidden = (starting.words_of(decided, role) for role in (Role.KNOWN, Role.HIDDEN))
    overruled = match_entries(accepted + hidden, forbidden, result.variants) >= 0
    forbidden = [word for word, is_word in zip(forbidden, overruled, strict=True) if not is_word]

    word_lists = [*others, *(each for each in decided if each.role != Role.HIDDEN)]
    word_lists += exclusions.get_hidden_lists(earlier)
    run = Run(
        owner=user,
        name=starting.free_name(user, earlier.sources["corpora"], earlier.subset),
        scope=earlier.scope,
        earlier=earlier,
        subset=earlier.subset,
        settings=earlier.settings,
        sources={key: earlier.sources[key] for key in ("corpora", "training")}
        | {"lists": starting.described(word_lists)},
    )
    with starting.frozen(
        run,
        [documents_read(result)],
        result.variants,
        known=known + accepted,
        forbidden=forbidden + starting.words_of(decided, Role.FORBIDDEN),
        training=result.training,
        corrections=corrections.of_scope(run.scope),
    ):
        run.save()
        if KeptRun.objects.filter(run=earlier).exists():  # Its text is not its corpora's to share.
            KeptRun.objects.create(run=run, keeper=user)
        changes = reverse("review:changes", args=[run.pk])
        starting.queue(run, list(earlier.corpora.all()), word_lists, changes)
    return run


def _select_entries_in_text(result: results.Run, entries: list[str]) -> list[str]:
    """The other `entries` would change nothing, and their owner has not shared them."""
    literals = {entry: split_literals(entry) if is_pattern(entry) else [entry] for entry in entries}
    texts = list({text for parts in literals.values() for text in parts})
    occurring = {texts[index] for index in search_many(result, texts)["query"].unique()}
    return [entry for entry in entries if occurring.issuperset(literals[entry])]
