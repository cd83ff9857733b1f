import pytest

from tests.context.planted import FRIENDS, LONERS, SUBJECTS, sheet
from tests.webapp.runs.fixtures import make_list, make_run
from webapp.explore.forms import FORMS
from webapp.explore.models import Exploration

__all__ = ["make_list", "make_run"]


@pytest.fixture
def lists(make_list):
    return [
        make_list([*FRIENDS[0], *LONERS], kind="person", name="Officials"),
        make_list(FRIENDS[1], kind="<b>sage", name="Sages"),
        make_list([word for words in SUBJECTS.values() for word in words], name="Things"),
    ]


@pytest.fixture
def run(make_run, lists):
    return make_run({"entries.csv": sheet()}, word_lists=lists, max_length=3, min_count=30)


@pytest.fixture
def ask(client):
    """Sends a pipeline's form, with these changes to its defaults."""

    def send(run, pipeline, **changes):
        values = {
            name: value for name, value in FORMS[pipeline].defaults().items() if value is not None
        }
        return client.post(f"/explore/{run.pk}/{pipeline}/new/", values | changes)

    return send


@pytest.fixture
def explore(ask, run, run_jobs):
    """The address of a finished exploration of `run`."""

    def finish(pipeline, **changes):
        response = ask(run, pipeline, **changes)
        assert response.status_code == 302, response.context["form"].errors
        run_jobs()
        assert Exploration.objects.first().is_done, Exploration.objects.first().job.failure
        return response.url

    return finish
