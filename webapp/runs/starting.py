"""From what a user chose to a queued run."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.utils.translation import gettext as _

from analysis.discovery import Settings
from analysis.messages import InputError
from webapp.accounts.models import User
from webapp.corpora.models import Corpus
from webapp.corpora.variants import variants_for
from webapp.jobs.models import Job
from webapp.runs import scopes, tasks
from webapp.runs.models import Run
from webapp.runs.training import Training
from webapp.wordlists.models import WordList

if TYPE_CHECKING:
    import polars as pl

    from analysis.corpus import Variants


def start_run(
    user: User,
    corpora: Sequence[Corpus],
    *,
    name: str = "",
    subset: Mapping[str, Any] | None = None,
    word_lists: Sequence[WordList] = (),
    training: Training | None = None,
    corrected: bool = True,
    **settings: Any,
) -> Run:
    """Raises InputError, and then leaves nothing behind. `settings` are those of `Settings`.

    `word_lists` hold known, forbidden or hidden words.
    If `corrected`, it obeys the boundaries corrected in earlier runs of the same corpora.
    """
    import polars as pl

    from analysis.results.discovering import check_documents
    from webapp.corpora.documents import stored_documents
    from webapp.runs import corrections, inputs

    run_settings = Settings(**settings)
    check_imported(corpora, word_lists)
    subset = dict(subset or {})
    documents = [stored_documents(corpus, **subset) for corpus in corpora]
    for corpus, chosen in zip(corpora, documents, strict=True):
        if chosen.is_empty():
            raise InputError("No document of “{name}” is among those chosen.", name=corpus.name)
    check_documents(pl.concat(documents), run_settings)
    names = [corpus.name for corpus in corpora]
    if len(corpora) > 1:
        documents = list(map(inputs.with_corpus, documents, names))
    run = Run(
        owner=user,
        name=name or free_name(user, names, subset),
        scope=scopes.get_or_create_scope(corpora, user),
        subset=subset,
        settings=settings,
        sources={
            "corpora": names,
            "lists": described(word_lists),
            "training": training and {"name": training.name, "size": len(training.lines)},
        },
    )
    with frozen(
        run,
        documents,
        variants_for(user),
        known=words_of(word_lists, WordList.Role.KNOWN),
        forbidden=words_of(word_lists, WordList.Role.FORBIDDEN),
        training=training.lines if training else [],
        corrections=corrections.of_scope(run.scope) if corrected else [],
    ):
        run.save()
        queue(run, corpora, word_lists, run.get_absolute_url())
    return run


@contextmanager
def frozen(
    run: Run, documents: "list[pl.DataFrame]", variants: "Variants", **priors: list[Any]
) -> Iterator[None]:
    """A transaction in which to save a run, whose inputs are copied as by `inputs.freeze`."""
    from webapp.runs import inputs

    try:
        inputs.freeze(run, documents, variants, **priors)
        with transaction.atomic():
            yield
    except BaseException:
        shutil.rmtree(run.folder, ignore_errors=True)
        raise


def queue(
    run: Run, corpora: Sequence[Corpus], word_lists: Sequence[WordList], result_url: str
) -> None:
    run.corpora.set(corpora)
    run.word_lists.set(each for each in word_lists if each.role != WordList.Role.HIDDEN)
    run.hidden_lists.set(each for each in word_lists if each.role == WordList.Role.HIDDEN)
    run.job = tasks.discover.start(run.owner, result_url=result_url, run_id=run.pk)
    run.save(update_fields=["job"])


def described(word_lists: Sequence[WordList]) -> list[dict[str, Any]]:
    """Those that the run's `word_lists` has: hidden words play no part in making it."""
    return [
        {"name": each.name, "role": each.role, "size": each.size}
        for each in word_lists
        if each.role != WordList.Role.HIDDEN
    ]


def check_imported(corpora: Sequence[Corpus], word_lists: Sequence[WordList]) -> None:
    active = [Job.State.QUEUED, Job.State.RUNNING]
    importing = [
        *(corpus for corpus in corpora if corpus.uploads.filter(job__state__in=active).exists()),
        *(each for each in word_lists if each.job and each.job.is_active),
    ]
    if importing:
        raise InputError(
            "“{name}” is still being imported. Start the run when that has finished.",
            name=str(importing[0]),
        )


def words_of(word_lists: Sequence[WordList], role: str) -> list[str]:
    return [
        word
        for word_list in word_lists
        if word_list.role == role
        for word in word_list.entries.order_by("pk").values_list("word", flat=True)
    ]


def free_name(user: User, corpora: Sequence[str], subset: Mapping[str, Any]) -> str:
    stem = " + ".join(corpora)
    if values := [value for values in subset.get("where", {}).values() for value in values]:
        stem += ": " + ", ".join(values)
    stem = stem[:150]
    taken = set(Run.objects.visible_to(user).values_list("name", flat=True))
    names = (_("%(texts)s, run %(number)s") % {"texts": stem, "number": n} for n in count(1))
    return next(name for name in names if name not in taken)
