from dataclasses import asdict, fields
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Router, Schema, Status
from pydantic import create_model

from analysis.discovery.settings import CHOICES, Settings
from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.api.schemas import Id, Input, JobOut, Name, Text
from webapp.corpora.models import Corpus
from webapp.corpora.search import resolve_where
from webapp.corpora.variants import variants_for
from webapp.pages.translation import translated
from webapp.runs.access import editable_run, visible_run
from webapp.runs.list_access import get_visible_notices
from webapp.runs.models import Run
from webapp.runs.starting import start_run
from webapp.runs.training import Training
from webapp.wordlists.models import WordList

router = Router()

# `Settings` itself checks the values, with the same messages as on a page.
SETTINGS: dict[str, Any] = {
    each.name: (each.type, Field(each.default, description=", ".join(CHOICES.get(each.name, ()))))
    for each in fields(Settings)
}
SettingsIn = create_model("SettingsIn", __base__=Input, **SETTINGS)


class RunIn(Input):
    corpora: list[Id] = Field(min_length=1, max_length=1000, examples=[[1]])
    name: Name = ""
    word_lists: list[Id] = Field(
        [], max_length=1000, description="Known, forbidden and hidden words."
    )
    documents: list[Id] = Field([], description="Only the documents with these ids.")
    where: dict[Text, list[Text]] = Field({}, description="Only documents with these metadata.")
    training: list[list[Text]] = Field([], description="Segmented lines to learn from.")
    settings: SettingsIn = SettingsIn()  # type: ignore[valid-type]


class RunOut(Schema):
    id: int
    name: str
    job: JobOut | None
    settings: dict[str, Any]
    summary: dict[str, Any]


class RunDetail(RunOut):
    notices: list[str]

    @staticmethod
    def resolve_settings(run: Run) -> dict[str, Any]:
        return asdict(run.result.settings if run.is_done else Settings(**run.settings))

    @staticmethod
    def resolve_notices(run: Run, context: dict[str, Any]) -> list[str]:
        notices = get_visible_notices(run, context["request"].user) if run.is_done else []
        return list(map(translated, notices))


def _chosen(rows: QuerySet, ids: list[int], what: str) -> list[Any]:
    found = rows.in_bulk(ids)
    if missing := [number for number in ids if number not in found]:
        raise InputError("You have no {what} with the id {id}.", what=what, id=str(missing[0]))
    return [found[number] for number in sorted(found)]


@router.get("", response=list[RunOut])
def list_runs(request: Request) -> Any:
    return Run.objects.visible_to(request.user).select_related("job")


@router.post("", response={202: RunDetail})
def create_run(request: Request, body: RunIn) -> Any:
    """Poll the run until `job.state` is done, failed or cancelled."""
    lists = WordList.objects.visible_to(request.user).exclude(role=WordList.Role.REFERENCE)
    corpora = _chosen(Corpus.objects.visible_to(request.user), body.corpora, "corpus")
    where = resolve_where(corpora, body.where, variants_for(request.user))
    subset = {"ids": body.documents, "where": where}
    run = start_run(
        request.user,
        corpora,
        name=body.name,
        subset={key: value for key, value in subset.items() if value},
        word_lists=_chosen(lists, body.word_lists, "list of known, forbidden or hidden words"),
        training=Training("API", body.training) if body.training else None,
        **dict(body.settings),
    )
    return Status(202, run)


@router.get("/{int:run_id}", response=RunDetail)
def read_run(request: Request, run_id: int) -> Run:
    run = visible_run(request, run_id)
    if run.is_done:
        run.result  # noqa: B018  Pydantic would wrap a DamagedDataError from a resolver.
    return run


@router.delete("/{int:run_id}", response={204: None})
def delete_run(request: Request, run_id: int) -> Any:
    """Stops it, if it is still running."""
    editable_run(request, run_id).delete()
    return Status(204, None)
