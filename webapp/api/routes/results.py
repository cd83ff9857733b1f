from typing import Any, Literal

from django.http import QueryDict
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.api.schemas import JobOut, Rows, Window
from webapp.runs import exporting
from webapp.runs.access import visible_run
from webapp.runs.filters import GROUPS, SORTS, UNREVIEWED, WordFilters
from webapp.runs.models import Run
from webapp.wordlists.models import VERDICTS

router = Router()


class WordQuery(Window):
    search: str | None = None
    group: str | None = Field(None, description=", ".join(GROUPS))
    min_length: int | None = None
    max_length: int | None = None
    min_count: int | None = None
    max_count: int | None = None
    kind: str | None = None
    review: str | None = Field(None, description=", ".join([UNREVIEWED, *VERDICTS]))
    no_numbers: bool | None = Field(None, description="Leaves out numbers and dates.")
    inside: int | None = Field(None, description="Only words that this list holds.")
    outside: int | None = Field(None, description="Only words that this list lacks.")
    sort: str | None = Field(None, description=f"{', '.join(SORTS)}; with a minus to descend.")


class WordOut(Schema):
    id: int
    rank: int | None
    word: str
    length: int
    count: int
    occurrences: int
    probability: float
    significance: float | None
    tentative: bool
    kind: str | None


class LineQuery(Window):
    text: str = Field(description="Found in any variant form or script, and in commentary.")
    wildcards: bool = Field(False, description="? is any character, * a few.")
    sort: Literal["text", "left", "right"] = "text"
    context: int = Field(20, ge=0, le=200, description="Characters on each side.")


class LineOut(Schema):
    document: str
    citation: str
    left: str
    match: str
    right: str
    position: int
    commentary: bool


class LinesOut(Rows[LineOut]):
    in_commentary: int | None = Field(
        description="How many of `count` are in commentary; null in a run of the layer `both`."
    )


class ExportOut(Schema):
    ready: bool = Field(alias="is_ready")
    job: JobOut | None


def _finished(request: Request, run_id: int) -> Run:
    run = visible_run(request, run_id)
    if not run.is_done:
        raise HttpError(409, f"The run has no results: it is {run.job and run.job.state}.")
    return run


def _check_format(name: str) -> None:
    from analysis.results.exports import FORMATS

    if name not in FORMATS:
        raise InputError("The formats are {names}.", names=", ".join(FORMATS))


@router.get("/{int:run_id}/words", response=Rows[WordOut])
def list_words(request: Request, run_id: int, query: Query[WordQuery]) -> Any:
    """The word table, most significant first, with the filters of its page."""
    run, data = _finished(request, run_id), QueryDict(mutable=True)
    data.update(query.model_dump(exclude_none=True))
    filters = WordFilters(request.user, data)
    for name, errors in filters.errors.items():
        raise InputError("{name}: {reason}", name=name, reason=str(errors[0]))
    return query.of(filters.select(run))


@router.get("/{int:run_id}/concordance", response=LinesOut)
def concordance(request: Request, run_id: int, query: Query[LineQuery]) -> Any:
    from analysis.results.commentary import count_hits
    from analysis.results.concordance import search

    hits = search(_finished(request, run_id).result, query.text, wildcards=query.wildcards)
    shown = hits.sorted(query.sort)[query.offset : query.offset + query.limit]
    items = shown.lines(query.context).to_dicts()
    return {"count": len(hits), "in_commentary": count_hits(hits).in_commentary, "items": items}


@router.post("/{int:run_id}/exports/{name}", response={200: ExportOut, 202: ExportOut})
def prepare_export(request: Request, run_id: int, name: str) -> Any:
    """Makes the file, unless it is up to date. `name` is a format, such as words-csv or tei."""
    _check_format(name)
    export = exporting.prepare(_finished(request, run_id), request.user, name)
    return Status(200 if export.is_ready else 202, export)


@router.get("/{int:run_id}/exports/{name}", response={200: None, 202: ExportOut})
def download_export(request: Request, run_id: int, name: str) -> Any:
    """The file that the last POST asked for, or status 202 while it is being made."""
    _check_format(name)
    export = exporting.find_export(_finished(request, run_id), request.user, name)
    if export and export.is_ready:
        return exporting.download(export)
    if export and export.job and export.job.is_active:
        return Status(202, export)
    failure = export and export.job and JobOut.resolve_error(export.job)
    raise HttpError(409, failure or "The file has not been made. POST to this address first.")
