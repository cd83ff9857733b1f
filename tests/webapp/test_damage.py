"""A damaged file gives a page that says what to do, never a wrong answer or a 500."""

import pytest

from tests.results.test_damage import DAMAGES
from tests.webapp.runs.fixtures import chronicle, make_run  # noqa: F401
from webapp.explore.forms import MapForm
from webapp.explore.models import Exploration
from webapp.runs.models import Run
from webapp.trends.models import Chronology

pytestmark = pytest.mark.parametrize("damage", DAMAGES)


@pytest.fixture
def run(make_run):  # noqa: F811
    return make_run({f"{number}.txt": chronicle(40, number) for number in range(4)})


def test_damaged_run_can_be_made_again_or_deleted(client, run, damage):
    url = f"/concordance/{run.pk}/?q=王安石"
    assert client.get(url).status_code == 200
    damage(run.result_folder / "codes.npy")
    response = client.get(url)
    assert response.status_code == 409
    assert "codes.npy" in response.text
    assert client.get(f"/runs/new/?like={run.pk}").status_code == 200
    assert client.get(f"/runs/{run.pk}/delete/").status_code == 200
    assert client.post(f"/runs/{run.pk}/delete/").status_code == 302


def test_damaged_map_can_be_deleted(client, run, run_jobs, damage):
    values = {name: value for name, value in MapForm.defaults().items() if value is not None}
    url = client.post(f"/explore/{run.pk}/map/new/", values).url
    run_jobs()
    damage(min(Exploration.objects.get().folder.rglob("*.parquet")))
    response = client.get(url)
    assert "Delete this result, and make it again" in response.text
    assert f"/{Exploration.objects.get().pk}/delete/" in response.text


def test_damaged_trend_index_can_be_read_again(client, run, run_jobs, damage):
    url = f"/trends/{run.corpora.get().pk}/"
    client.post(f"{url}dates/", {"unit": "order"})
    run_jobs()
    index_directory = Chronology.objects.get().index_folder
    damage(max(index_directory.glob("*.npy"), key=lambda path: path.stat().st_size))
    assert client.get(f"{url}explore/?q=王安石").status_code == 409
    assert "The stored dates are damaged" in client.get(f"{url}dates/").text
    client.post(f"{url}dates/", {"unit": "order"})
    run_jobs()
    assert client.get(f"{url}explore/?q=王安石").status_code == 200


def test_damaged_upload_is_reported(client, run, damage):
    corpus = run.corpora.get()
    damage(corpus.uploads.get().current / "documents.parquet")
    assert "documents.parquet" in client.get(corpus.get_absolute_url(), {"q": "王安石"}).text
    assert client.get(f"/corpora/{corpus.pk}/delete/").status_code == 200


def test_damaged_export_is_made_again(client, run, damage):
    def download_words():
        return client.post(f"/runs/{run.pk}/downloads/words-csv/prepare/", follow=True).getvalue()

    expected = download_words()
    export = run.exports.get()
    damage(export.folder / export.file_name)
    assert client.get(f"/runs/{run.pk}/downloads/words-csv/").status_code == 302
    assert download_words() == expected


def test_comparison_with_a_damaged_run_names_that_run(client, run, run_jobs, damage):
    client.post(f"/review/{run.pk}/again/")
    run_jobs()
    for path in run.result_folder.iterdir():
        damage(path)
    response = client.get(f"/review/{Run.objects.get(earlier=run).pk}/changes/")
    assert (response.status_code, response.context["damaged_run"]) == (409, run)
