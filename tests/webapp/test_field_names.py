"""A metadata field works on every page, command and export, whatever its name."""

import io
import json
import zipfile
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from analysis.results.exports import FORMATS
from tests.context.planted import entries
from tests.results.editions import rows_of
from tests.webapp.concordance.pages import lines_at
from webapp.cli import main
from webapp.corpora import documents
from webapp.explore.forms import FORMS
from webapp.runs.starting import start_run

YEARS = ["1100-01", "1101-01", "1102-01"]
INTERNAL_NAMES = [
    "id",
    "count",
    "group",
    "text",
    "value",
    "word",
    "part",
    "key",
    "len",
    "index",
    "size",
    "start",
    "literal",
    "items",
]
# Fields are trimmed on import, and `--where` splits at the first equals sign.
NAME_PARTS = st.text("^$*.+?()[]{}|\\%:&#<'\"a甲", min_size=1, max_size=4)
FIELD_NAMES = st.one_of(NAME_PARTS, NAME_PARTS.map("^{}$".format), st.sampled_from(INTERNAL_NAMES))


@pytest.fixture
def make_corpus_with_field(make_corpus):
    def make(field):
        """Each third of the documents has one of `YEARS` in `field`. Field `a` is a decoy."""
        rows = [
            json.dumps({"a" * (field != "a") or "b": "甲", "text": row[2]}) for row in entries(30)
        ]
        corpus = make_corpus({"entries.jsonl": "\n".join(rows)})
        ids = documents.catalogue(corpus)["id"]
        column = documents.column(field)
        documents.edit(corpus, {id_: {column: YEARS[n % 3]} for n, id_ in enumerate(ids)})
        documents.revise(corpus)
        return corpus

    return make


def run_command(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return rows_of(result.stdout_bytes)


def get_groups(rows, column="group"):
    return sorted({row[column] for row in rows} - {""})


def download_rows(client, url):
    response = client.get(url)
    assert response["Content-Type"].startswith("text/csv"), url
    return rows_of(response.content)


def start_exploration(client, run_jobs, run, pipeline, **changes):
    defaults = {
        key: value for key, value in FORMS[pipeline].defaults().items() if value is not None
    }
    url = client.post(f"/explore/{run.pk}/{pipeline}/new/", defaults | changes).url
    run_jobs()
    return url


def check_run_pages(client, run_jobs, run, field):
    name, total = quote(field, ""), lines_at(client, f"/concordance/{run.pk}/?q=，")
    search = f"/concordance/{run.pk}/?q=，&across=field:{name}"
    own_count = lines_at(client, f"{search}&field={name}&value={YEARS[0]}")
    other_count = lines_at(client, f"{search}&other_field={name}&other_than={YEARS[0]}")
    assert 0 < own_count == total - other_count < total
    dispersion = download_rows(client, search.replace("?", "dispersion.csv?", 1))
    assert get_groups(dispersion, "value") == YEARS

    response = client.get(f"/comparison/{run.pk}/?field={name}")
    assert [row["group"] for row in response.context["page"]] == YEARS
    query = f"field={name}&value={YEARS[0]}&against={YEARS[1]}"
    rows = download_rows(client, f"/comparison/{run.pk}/comparison.csv?{query}")
    assert get_groups(rows) == YEARS[:1]

    url = start_exploration(client, run_jobs, run, "map", source="groups", field=field)
    assert client.get(url).status_code == 200
    assert get_groups(download_rows(client, f"{url}points.csv")) == YEARS
    url = start_exploration(client, run_jobs, run, "topics", count=2)
    assert client.get(f"{url}?by={name}&time={name}").context["model"].time == field
    assert get_groups(download_rows(client, f"{url}composition.csv?by={name}")) == YEARS
    assert get_groups(download_rows(client, f"{url}over-time.csv?time={name}")) == YEARS


def check_commands_and_exports(result, field, directory):
    path = directory / "run"
    result.save(path)
    assert get_groups(run_command("compare", path, "--by", field)) == YEARS
    assert get_groups(run_command("map", path, "--by", field)) == YEARS
    assert get_groups(run_command("topics", path, "--count", 2, "--by", field)) == YEARS
    lines = run_command("search", path, "。", "--where", f"{field}={YEARS[0]}")
    assert len(lines) == 10
    for name in ("xlsx", "tei", "docuxml"):
        with zipfile.ZipFile(FORMATS[name].write(result, directory / f"{name}.zip")) as archive:
            assert b"".join(map(archive.read, archive.namelist())).count(YEARS[0].encode()) == 10


def check_corpus_pages(client, run_jobs, corpus, field):
    response = client.get(corpus.get_absolute_url(), {"field": field, "value": YEARS[0]})
    assert response.context["page"].paginator.count == 10
    client.post(f"/trends/{corpus.pk}/dates/", {"field": field})
    run_jobs()
    assert (
        get_groups(download_rows(client, f"/trends/{corpus.pk}/explore/?q=之&csv"), "date") == YEARS
    )
    with zipfile.ZipFile(
        io.BytesIO(client.post(f"/corpora/{corpus.pk}/metadata/download/").getvalue())
    ) as workbook:
        assert workbook.read("xl/worksheets/sheet1.xml").count(YEARS[0].encode()) == 10


@settings(
    max_examples=12,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(field=FIELD_NAMES)
@example(field="^a$")
@example(field="^($")
@example(field="*")
@example(field="text")
@example(field="items")
@example(field="id")
@example(field="count")
@example(field="group")
def test_any_field_name_groups_filters_and_dates(
    client, user, run_jobs, make_corpus_with_field, tmp_path_factory, field
):
    corpus = make_corpus_with_field(field)
    run = start_run(user, [corpus], max_length=2)
    run_jobs()
    run.refresh_from_db()
    check_run_pages(client, run_jobs, run, field)
    check_commands_and_exports(run.result, field, tmp_path_factory.mktemp("field"))
    check_corpus_pages(client, run_jobs, corpus, field)


@pytest.mark.parametrize("field", ["^a$", "*", "count"])
def test_metadata_sheet_sets_and_is_keyed_by_any_field(client, run_jobs, make_corpus, field):
    corpus = make_corpus({"one.txt": "天地", "two.txt": "玄黃"})
    for content in (f"title,{field}\none,甲\ntwo,乙\n", f"{field},author\n甲,陸游\n乙,蘇軾\n"):
        sheet = SimpleUploadedFile("metadata.csv", content.encode())
        url = client.post(f"/corpora/{corpus.pk}/metadata/", {"sheet": sheet}).url
        assert client.get(url).status_code == 200
        client.post(url)
        run_jobs()
    metadata = [document.metadata for document in documents.documents_of([corpus])]
    assert [(each[field], each["author"]) for each in metadata] == [("甲", "陸游"), ("乙", "蘇軾")]
