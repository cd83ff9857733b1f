"""A bundle becomes a run of the user's own, made afresh from its texts and then checked."""

from collections import defaultdict
from pathlib import Path

from analysis import results
from analysis.messages import Progress
from analysis.results.publication.bundle import Bundle
from analysis.results.publication.layout import Lists
from webapp.jobs.models import Job
from webapp.publication.bundles import KINDS, REJECTED_KINDS
from webapp.runs import corrections, decisions, starting
from webapp.runs.models import Run
from webapp.runs.tasks import compute
from webapp.wordlists import editing, kind_decisions, kinds
from webapp.wordlists.models import MAX_KIND_LENGTH, WordList

Role = WordList.Role


def reproduce(run: Run, file_name: str, job: Job, progress: Progress) -> None:
    bundle = Bundle.open(bundle_file(run), file_name)
    lists, current_corrections = bundle.lists(), bundle.read_current_corrections()
    result = compute(run, bundle.arguments(), progress)
    verdict = bundle.check(result)
    with job.finishing():
        used = _take_lists(run, result, lists)
        run.word_lists.set(used)
        corrections.adopt(run.scope, current_corrections)
        lines = len(result.training)
        run.summary = result.summary
        run.sources |= {
            "lists": starting.described(used),
            "training": {"name": file_name, "size": lines} if lines else None,
            "bundle": verdict._asdict(),
        }
        run.save(update_fields=["summary", "sources"])
    bundle_file(run).unlink()


def _take_lists(run: Run, result: results.Run, lists: Lists) -> list[WordList]:
    """Stores the decisions, the kinds, and the run's other words. Gives the lists that it used."""

    def new_list(role: WordList.Role, entries: list[tuple[str, str]]) -> WordList:
        made = WordList.objects.create(owner=run.owner, role=role, name=f"{run.name}: {role.label}")
        editing.add(made, entries, by=run.owner, is_bulk=True)
        return made

    decided = {}
    if any(lists.get(role) for role in (Role.KNOWN, Role.HIDDEN, Role.FORBIDDEN)):
        decided = decisions.open_lists(run)
    for role, word_list in decided.items():
        editing.add(word_list, lists.get(role, ()), by=run.owner, is_bulk=True)
    if lists.get(KINDS):
        new_list(Role.REFERENCE, lists[KINDS])
    rejections = defaultdict(list)
    for word, kind in lists.get(REJECTED_KINDS, ()):
        rejections[kinds.stored(kind)[:MAX_KIND_LENGTH]].append(word)
    for kind in filter(None, rejections):
        name = f"{run.name[:100]}: {kind_decisions.get_rejections_name(kind)}"
        kind_decisions.import_rejections(run.owner, name, kind, rejections[kind])
    used = []
    for role, words in ((Role.KNOWN, result.known), (Role.FORBIDDEN, result.forbidden)):
        in_review = {word for word, _ in lists.get(role, ())}
        if others := [(word, "") for word in words if word not in in_review]:
            used.append(new_list(role, others))
        if len(others) < len(words):
            used.append(decided[role])
    return used


def bundle_file(run: Run) -> Path:
    return run.folder / "bundle.zip"
