import os
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.core.files.base import ContentFile
from django.test import Client

from webapp.accounts.models import User
from webapp.jobs.execution import execute
from webapp.jobs.models import Job

ROOT = Path(__file__).parents[2]
TOPWORDS = [sys.executable, "-m", "webapp.cli"]
POSTGRESQL = os.environ.get("TOPWORDS_TEST_DATABASE_URL", "")


@pytest.fixture
def user(db):
    """The local user, whom `client` is taken for."""
    return User.objects.filter(username="local").first() or User.local()


@pytest.fixture
def client(user):
    return Client(headers={"host": "localhost"})


@pytest.fixture
def stranger(user, client):
    """Somebody else. A second account ends the waiver, so `client` is logged in."""
    client.force_login(user)
    return User.objects.create_user("stranger")


@pytest.fixture
def run_jobs(db):
    """Does all waiting jobs in this process, as a worker would."""

    def run():
        while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
            execute(job.pk)

    return run


@pytest.fixture(autouse=True)
def _no_reports_from_inside_a_transaction(request, monkeypatch):
    # The reporter's own connection could neither see a test's rows nor get past its lock.
    if "transactional_db" not in request.fixturenames:
        monkeypatch.setattr("webapp.jobs.execution.REPORT_SECONDS", 3600)


@pytest.fixture
def make_corpus(user, run_jobs):
    """Imports `{file name: text or bytes}` as a new corpus."""

    def make(files, name="Annals", owner=user):
        from webapp.corpora.importing import add_files
        from webapp.corpora.models import Corpus

        corpus = Corpus.objects.create(owner=owner, name=name)
        contents = {n: c.encode() if isinstance(c, str) else c for n, c in files.items()}
        add_files(corpus, owner, [(n, ContentFile(c)) for n, c in contents.items()])
        run_jobs()
        corpus.refresh_from_db()
        return corpus

    return make


@pytest.fixture(scope="session")
def wait_for():
    """Returns the first true value of a function."""

    def wait(condition, seconds=180):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.05)
        return value

    return wait


@pytest.fixture(scope="session")
def environment_of():
    """The environment of the workbench in a folder. On PostgreSQL, a new one gets a database."""
    databases = {}

    def administer(statement):
        import psycopg

        with psycopg.connect(POSTGRESQL, autocommit=True) as connection:
            connection.execute(statement)

    def environment(folder):
        on_postgresql = POSTGRESQL and not (folder / "topwords.sqlite3").exists()
        if on_postgresql and folder not in databases:
            databases[folder] = f"topwords_{uuid.uuid4().hex}"
            administer(f"CREATE DATABASE {databases[folder]}")
        url = urlsplit(POSTGRESQL)._replace(path=databases.get(folder, "")).geturl()
        return os.environ | {
            "DJANGO_SETTINGS_MODULE": "webapp.settings",
            "TOPWORDS_DATA_DIR": str(folder),
            "DATABASE_URL": url if on_postgresql else "",
        }

    yield environment
    for name in databases.values():
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def topwords(environment_of):
    """Runs a command to its end on the workbench in a folder."""

    def run(folder, *arguments, **variables):
        command = [*TOPWORDS, *map(str, arguments)]
        env = environment_of(folder) | variables
        return subprocess.run(
            command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120
        )

    return run


@pytest.fixture(scope="session")
def serving(environment_of):
    """A context in which a real `topwords serve` runs. Gives its process, with `.url`.

    On PostgreSQL it serves pages only, and two `topwords worker` do the jobs.
    """

    @contextmanager
    def serve(folder, **variables):
        env = environment_of(folder) | variables
        with ExitStack() as running:

            def start(*arguments):
                process = subprocess.Popen(
                    [*TOPWORDS, *arguments], cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True
                )
                running.enter_context(process)
                running.callback(process.terminate)
                return process

            alone = ["--no-workers"] if env["DATABASE_URL"] else []
            server = start("serve", "--port", "0", "--no-browser", *alone)
            server.url = server.stdout.readline().split()[-1].rstrip("/")
            server.workers = [start("worker") for _ in range(2 if alone else 0)]
            yield server

    return serve


@pytest.fixture(scope="session")
def server(serving, tmp_path_factory):
    """The address of a server that all tests share, without a final slash."""
    with serving(tmp_path_factory.mktemp("server")) as process:
        yield process.url


# Playwright runs an event loop while it is open, beside which Django refuses to use the database.
@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import sync_playwright

    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            args=["--disable-background-networking", "--disable-component-update"],
        )


@pytest.fixture
def page(browser, server):
    """A Chromium tab on `server`. A console error or a request to another host fails the test."""
    context = browser.new_context(base_url=server, viewport={"width": 1280, "height": 900})
    faults = []

    def is_foreign(url):
        return url.startswith("http") and urlsplit(url).netloc != urlsplit(server).netloc

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    context.route(is_foreign, refuse)
    context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context.new_page()
    context.close()
    assert not faults
