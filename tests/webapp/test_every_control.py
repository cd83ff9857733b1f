"""Every link and form of every page works. A new page is covered once something links to it."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.webapp.accounts.test_every_url import routes
from tests.webapp.crawler import Crawler, list_features
from tests.webapp.runs.fixtures import NAMES, OFFICES, chronicle, make_list  # noqa: F401
from webapp.accounts import managing
from webapp.corpora.models import Corpus
from webapp.runs.models import Run
from webapp.runs.starting import start_run
from webapp.wordlists.models import WordList

PASSWORD = "correct horse battery"
MORE_NAMES = ["呂惠卿", "文彥博", "富弼", "曾公亮", "趙抃", "唐介", "章惇", "蔡確"]
VALUES = {
    "text": "王安石",
    "pattern": "*曰",
    "number": "5",
    "password": PASSWORD,
    ("sharing:corpus", "names"): "colleague",
}
# Views that scripts call, or that need a state that the crawl undoes. Other tests cover them.
UNLINKED_VIEWS = {
    *("accounts:login", "accounts:welcome", "sharing:visit", "health"),
    *("jobs:cancel", "jobs:retry", "concordance:lines", "explore:map-search", "kinds:decide"),
    *("reader:card", "reader:doubt", "reader:quotation"),
    *("review:correct", "review:decide", "review:unreviewed"),
}


@pytest.fixture
def crawler(user, make_corpus, make_list, run_jobs, settings):  # noqa: F811
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    user.set_password(PASSWORD)
    user.is_superuser = True
    user.save()
    managing.create("colleague")
    lines = chronicle(150, names=NAMES + MORE_NAMES).splitlines()
    rows = [f"卷{n},{1060 + n % 9},{'甲乙'[n % 2]},{line}" for n, line in enumerate(lines)]
    table = "\n".join(["title,date,author,text", *rows])
    corpus = make_corpus({"annals.csv": table})
    run = start_run(user, [corpus], word_lists=[make_list(NAMES + OFFICES, kind="person")])
    make_list(["之"], role="hidden", name="Particles")
    run_jobs()
    client = Client(raise_request_exception=False, HTTP_HOST="localhost")
    client.force_login(user)
    client.post(reverse("publication:prepare", args=[run.pk]))
    run_jobs()
    bundle = client.get(reverse("publication:file", args=[run.pk])).getvalue()
    segmented = re.sub("|".join([*NAMES, *OFFICES, "."]), r"\g<0> ", chronicle(20))
    files = {
        "default": ("words.txt", "\n".join(NAMES).encode()),
        ".zip": ("bundle.zip", bundle),
        "files": ("more.csv", table.encode()),
        "sheet": ("sheet.csv", "title,place\n卷1,汴京\n".encode()),
        "training": ("segmented.txt", segmented.encode()),
        "evaluation:new": ("segmented.txt", segmented.encode()),
    }
    client.handler.enforce_csrf_checks = True
    return Crawler(client, run_jobs, VALUES, files)


def test_every_link_and_form_works(crawler):
    for _ in range(2):
        crawler.crawl_pages(
            Run.objects.earliest("pk").get_absolute_url(),
            Corpus.objects.earliest("pk").get_absolute_url(),
            "/",
        )
    assert not crawler.failures, "\n".join(crawler.failures)
    views = {route.name for route in routes() if route.namespace != "v1"}
    assert views - crawler.visited_views <= UNLINKED_VIEWS


def test_crawler_reports_broken_controls(crawler, monkeypatch):
    def raise_error(*arguments, **options):
        raise RuntimeError("broken")

    word_list = WordList.objects.earliest("pk")
    WordList.objects.filter(pk=word_list.pk).update(name="")
    monkeypatch.setattr(WordList, "save", raise_error)
    monkeypatch.setattr("tests.webapp.crawler.list_features", list_word_list_features)
    crawler.crawl_pages(reverse("wordlists:index"))
    report = "\n".join(crawler.failures)
    assert f"the link to {word_list.get_absolute_url()} has no text" in report
    assert re.search(r"POST /wordlists/\d+/edit/ .*500", report)


def list_word_list_features(url):
    """Confines a crawl to the pages of word lists: a URL without features is never new."""
    return list_features(url) if url.startswith("/wordlists/") else set()
