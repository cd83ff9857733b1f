"""What the routes have in common."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from django.http import HttpRequest
from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict, StringConstraints

from analysis.messages import InputError
from webapp.jobs.models import Job
from webapp.pages.translation import translated

if TYPE_CHECKING:
    import polars as pl

MAX_ROWS = 10_000

Row = TypeVar("Row")
Id = Annotated[int, Field(ge=0, lt=2**63)]
# PostgreSQL stores no NUL.
Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$", strip_whitespace=True)]
Name = Annotated[Text, StringConstraints(max_length=200)]


class Input(BaseModel):
    """A misspelt option is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid")


class Window(Schema):
    offset: int = Field(0, ge=0, lt=2**31)
    limit: int = Field(100, ge=0, le=MAX_ROWS)

    def of(self, table: "pl.DataFrame") -> dict[str, Any]:
        return {"count": len(table), "items": table.slice(self.offset, self.limit).to_dicts()}


def reject_unknown_options(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Does for the query string and for form fields what `Input` does for JSON."""

    @wraps(operation)
    def check(request: HttpRequest, **arguments: Any) -> Any:
        query_names: list[str] = []
        form_names = ["files"] if "files" in arguments else []
        for value in arguments.values():
            if isinstance(value, Schema):
                (query_names if isinstance(value, Window) else form_names).extend(
                    type(value).model_fields
                )
        form = [*request.POST, *request.FILES] if form_names else []
        for given, allowed in ((request.GET, query_names), (form, form_names)):
            for name in (name for name in given if name not in allowed):
                raise InputError(
                    "{name}: there is no such option. This address takes: {names}.",
                    name=name,
                    names=", ".join(allowed) or "—",
                )
        return operation(request, **arguments)

    return check


class Rows(Schema, Generic[Row]):
    count: int = Field(description="The number of all rows, of which `items` is a window.")
    items: list[Row]


class JobOut(Schema):
    state: Job.State
    stage: str
    progress: float = Field(description="From 0 to 1.")
    error: str | None

    @staticmethod
    def resolve_error(job: Job) -> str | None:
        return translated(job.failure) if job.failure else None
