"""Every URL, by GET and POST, as every kind of person.

URLs are found in the URLconf, so a new view is walked at once. If it has a parameter that
`Work.parameters` does not know, or the owner himself gets nowhere with it, the test says so.
"""

import io
import re
import zipfile
from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import unquote, urljoin, urlsplit

import lxml.html
import polars as pl
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import get_resolver, reverse

from tests.webapp.runs.fixtures import NAMES, OFFICES, chronicle
from webapp.accounts import managing
from webapp.accounts.models import Owned, Token, User
from webapp.api.views import URLCONF as API
from webapp.corpora import documents, sheets
from webapp.explore.models import Exploration
from webapp.jobs.models import Job
from webapp.runs.starting import start_run
from webapp.runs.tabs import all_tabs
from webapp.sharing.models import PublicLink

# Whatever is written on a thing carries one of these marks, and these people may see it.
MARKS = {
    "qpublished": {"owner", "editor", "reader", "visitor", "visiting stranger"},
    "qshared": {"owner", "editor", "reader"},
    "qprivate": {"owner"},
}
PEOPLE = ["owner", "editor", "reader", "stranger", "anonymous", "visitor", "visiting stranger"]
OPEN_TO_ALL = {
    "health",
    "set_language",
    "accounts:login",
    "accounts:welcome",
    "sharing:visit",
    "api:v1",
    "v1:openapi-json",
    "v1:api-root",
}
# Even the owner gets a 404 from these, here.
EMPTY = {"api:v1", "v1:api-root"}
ADDING = r"-new$|^evaluation:new$|:prepare$|:note$|:dates$"
EDITS = {"review:decide": ["known", ""], "review:correct": True}
BOOKKEEPING = ("django_session", "accounts_failedlogin", "accounts_submission")


def edit(name, key):
    return {"edits": [[key, None, EDITS[name]]]}


def segmented():
    spaced = re.sub("|".join([*NAMES, *OFFICES, "."]), r"\g<0> ", chronicle(20))
    return SimpleUploadedFile("segmented.txt", spaced.encode())


class Route:
    def __init__(self, name, pattern):
        self.name, self.pattern = name, pattern.replace("^", "")
        self.namespace = name.rpartition(":")[0]
        self.methods = ["get", "post", "delete"] if self.namespace == "v1" else ["get", "post"]

    def path(self, work):
        known = work.parameters(self)

        def value(match):
            assert match[1] in known, f"Say in Work.parameters what <{match[1]}> of {self.name} is."
            return str(known[match[1]])

        return re.sub(r"<(?:\w+:)?(\w+)>", value, self.pattern)


def routes():
    def walk(patterns, prefix, namespace):
        for each in patterns:
            pattern = prefix + str(each.pattern)
            if hasattr(each, "url_patterns"):
                yield from walk(each.url_patterns, pattern, namespace or each.namespace)
            else:
                yield Route(":".join(filter(None, [namespace, each.name or pattern])), pattern)

    pages, api = get_resolver().url_patterns, get_resolver(API).url_patterns
    return [*walk(pages, "/", ""), *walk(api, "/", "v1")]


class Work:
    """A corpus of the owner's, and one of everything that can be made from it."""

    def __init__(self, owner, mark, text_mark, make_corpus, make_list, run_jobs):
        self.owner = owner
        lines = chronicle(90).splitlines()
        rows = [f"{text_mark}{n},{1060 + n % 9},{'甲乙'[n % 2]},{x}" for n, x in enumerate(lines)]
        sheet = "\n".join(["title,date,author,text", *rows])
        self.corpus = make_corpus({f"{text_mark}.csv": sheet}, name=text_mark, owner=owner)
        words = NAMES[3:] + OFFICES[1:] if mark == "qprivate" else NAMES[:3] + OFFICES[:1]
        self.word_list = make_list(words, kind=f"{mark}kind", name=mark, owner=owner)
        self.word_list.entries.update(note=mark)
        self.run = start_run(owner, [self.corpus], name=text_mark, word_lists=[self.word_list])
        run_jobs()
        self.run.refresh_from_db()
        self.word = self.run.result.dictionary["word"].index_of("王安石")
        self.document = documents.catalogue(self.corpus)["id"][0]
        self.sheet = sheets.keep(pl.DataFrame({"title": [f"{text_mark}0"], "author": ["丙"]}))
        self.forms = defaultdict(dict)

    def parameters(self, route):
        is_of_a_run = route.namespace in {tab.view.partition(":")[0] for tab in all_tabs()}
        subjects = {
            "corpora": self.corpus,
            "trends": self.corpus,
            "wordlists": self.word_list,
            "jobs": self.run.job,
            "sharing": self.run if "/run/" in route.pattern else self.corpus,
        }
        subject = self.run if is_of_a_run else subjects.get(route.namespace)
        if "/uploads/" in route.pattern:
            subject = self.corpus.uploads.first()
        known = {
            "corpus_id": self.corpus.pk,
            "run_id": self.run.pk,
            "list_id": self.word_list.pk,
            "entry_id": self.word_list.entries.first().pk,
            "user_id": User.objects.get(username="qshared-editor").pk,
            "token_id": self.owner.tokens.first().pk,
            "word": self.word,
            "word_id": self.word,
            "name": "words-csv",
            "suffix": "csv",
            "part": "gained",
            "topic": 1,
            "table": "words" if "/topics/" in route.pattern else "themes",
            "token": self.sheet,
            "uidb64": "MQ",
            "number": self.document,
        }
        if route.namespace == "explore":
            made = Exploration.objects.filter(run=self.run)
            fitting = [each for each in made if f"/{each.pipeline}/" in route.pattern]
            known["number"] = next((each.pk for each in (*fitting, *made)), 0)
        if route.namespace == "evaluation":
            made = self.run.evaluations.first()
            known |= {"evaluation_id": made.pk if made else 0, "table": "calibration"}
        if route.name == "sharing:visit":
            known["token"] = "no-such-link"
        return known | ({"pk": subject.pk} if subject else {})

    def query(self):
        """Ways of naming things that are not in a URL's path."""
        return {
            "corpus": self.corpus.pk,
            "like": self.run.pk,
            "inside": self.word_list.pk,
            "with": self.word,
        }

    def form(self, path):
        """What the owner's page would send there, and else what many forms take."""
        return {
            "name": "changed",
            "word": "王安石",
            "word_list": self.word_list.pk,
            "corpora": self.corpus.pk,
            "document": self.document,
            "kind": "changed",
            "text": "改",
            "action": "deactivate",
            "role": "reader",
            "file": segmented(),
        } | self.forms[path]

    def body(self, route):
        if "entries" in route.pattern:
            return {"add": [{"word": "改"}]}
        if route.pattern.endswith("runs"):
            return {"corpora": [self.corpus.pk], "word_lists": [self.word_list.pk]}
        return {"name": "changed"}

    def learn_forms(self, path, response):
        for form in page_of(response).forms:
            if form.method == "POST":
                values = {name: value for name, value in form.form_values() if value}
                self.forms[urlsplit(urljoin(path, form.action or "")).path] |= {
                    name: value
                    for name, value in values.items()
                    if name not in ("name", "role", "kind")
                }


def page_of(response):
    is_page = response.get("Content-Type", "").startswith("text/html") and response.text.strip()
    return lxml.html.fromstring(response.text if is_page else "<p></p>")


def everything_in(response):
    body = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(body)):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    return unquote(str(response.headers) + body.decode(errors="ignore")).lower()


def controls(path, response):
    """The method and path of each link, form and button."""
    for element in page_of(response).xpath("//a[@href] | //form | //*[@hx-post or @hx-get]"):
        targets = (element.get(name) for name in ("hx-post", "hx-get", "href", "action"))
        posts = element.get("hx-post") or element.get("method") == "post"
        if element.tag != "form" or element.xpath(".//button"):
            yield (
                "post" if posts else "get",
                urlsplit(urljoin(path, next(filter(None, targets), ""))).path,
            )


def rows():
    return {
        (model, row["id"]): row
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_config.name.startswith("webapp.")
        and model._meta.db_table not in BOOKKEEPING
        for row in model.objects.values()
    }


@contextmanager
def undone(client):
    """Gives the statements that wrote something, and takes it all back afterwards."""
    writes, cookies = [], client.cookies.output(header="")

    def watch(execute, sql, *arguments):
        is_write = sql.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE"))
        if is_write and not any(table in sql for table in BOOKKEEPING):
            writes.append(sql)
        return execute(sql, *arguments)

    with transaction.atomic(), connection.execute_wrapper(watch):
        yield writes
        transaction.set_rollback(True)
    for cookie in cookies.split("\r\n"):
        client.cookies.load(cookie)


def harm(before, user, owner):
    """The rows that changed, other than new ones that are the user's alone."""
    after = rows()

    def is_own(model, pk):
        if model is User:
            return pk == user.pk
        row = after.get((model, pk)) or before[model, pk]
        if issubclass(model, Owned):
            return row["owner_id"] == user.pk and not model.objects.visible_to(owner).filter(pk=pk)
        keys = [key for key in model._meta.fields if key.is_relation and row[key.attname]]
        return any(is_own(key.related_model, row[key.attname]) for key in keys) and (
            (model, pk) not in before or row.get("user_id") is None or model is Token
        )

    changed = [key for key in before | after if before.get(key) != after.get(key)]
    return {model.__name__ for model, pk in changed if not (user and is_own(model, pk))}


@pytest.fixture
def world(make_corpus, make_list, run_jobs, client_of):
    owner = managing.create("qshared-owner")
    users = {"owner": owner} | {
        name: managing.create(f"qshared-{name}") for name in ("editor", "reader")
    }
    users["stranger"] = users["visiting stranger"] = managing.create("stranger")
    clients = {name: client_of(users.get(name), raise_request_exception=False) for name in PEOPLE}
    tokens = {
        name: Token.issue(user, "qprivate" if user == owner else name)
        for name, user in users.items()
    }
    for token in tokens.values():
        Token.user_of(token)  # So that today's use is already on record.

    makers = make_corpus, make_list, run_jobs
    private = Work(owner, "qprivate", "qprivate", *makers)
    shared = Work(owner, "qshared", "qpublished", *makers)
    shared.corpus.word_lists.add(shared.word_list)
    for role in ("editor", "reader"):
        shared.corpus.shares.create(user=users[role], role=role)
    start_run(owner, [shared.corpus, private.corpus], name="qprivate, of both corpora")
    start_run(users["editor"], [shared.corpus], name="qshared, the editor's")
    link = PublicLink.objects.create(run=shared.run, publisher=owner)
    PublicLink.objects.create(run=private.run, publisher=owner, token="qprivate")
    for name in ("visitor", "visiting stranger"):
        clients[name].get(link.get_absolute_url())

    # The owner opens every page, and sends the forms that add something, as they come.
    for work in (shared, private):
        for _round in range(2):
            for route in routes():
                path = route.path(work)
                work.learn_forms(path, clients["owner"].get(path))
                if not _round and re.search(ADDING, route.name):
                    own = {"text": "qprivate", "lists": [private.word_list.pk, shared.word_list.pk]}
                    own["file"] = segmented()
                    sent = clients["owner"].post(path, work.forms[path] | own)
                    assert sent.status_code < 400, path
            run_jobs()
        for name in EDITS:
            clients["owner"].post(
                reverse(name, args=[work.run.pk]), edit(name, 1), "application/json"
            )
    assert not [job.failure for job in Job.objects.all() if not job.is_done]
    return users, clients, tokens, shared, private


def test_nobody_sees_or_changes_what_he_may_not(world):
    users, clients, tokens, shared, private = world
    before, faults, refused, offered = rows(), [], {}, []
    seen, effective = defaultdict(set), set()

    def ask(person, route, method, path, work):
        client = clients[person]
        if route.namespace == "v1":
            how = {"headers": {"authorization": f"Bearer {tokens.get(person)}"}}
            if method == "get":
                return client.get(path, {"text": "王安石"}, **how)
            return getattr(client, method)(path, work.body(route), "application/json", **how)
        if method == "get":
            return client.get(path, work.query() | {"q": "王安石"})
        if route.name in EDITS:
            return client.post(path, edit(route.name, 2), "application/json")
        return client.post(path, work.form(path), query_params=work.query())

    trials = [(person, shared) for person in PEOPLE] + [("editor", private), ("visitor", private)]
    for route in routes():
        paths = {work: route.path(work) for work in (shared, private)}
        for (person, work), method in ((t, m) for t in trials for m in route.methods):
            path, user = paths[work], users.get(person)
            where = f"{person}: {method.upper()} {path}"
            with undone(clients[person]) as writes:
                response = ask(person, route, method, path, work)
                shown = everything_in(response)
                may_change = person == "owner" or (person == "editor" and work is shared)
                if writes and may_change:
                    effective.add(person)
                elif writes and (harmed := harm(before, user, users["owner"])):
                    faults.append(f"{where} changed {sorted(harmed)}")

            status = response.status_code
            is_login = response.get("Location", "").startswith("/accounts/login/?")
            if status >= 500 and route.name != "health":
                faults.append(f"{where} failed: {response.exc_info and response.exc_info[1]!r}")
            for mark, people in MARKS.items():
                if mark in shown:
                    seen[mark].add(person)
                    if person not in people:
                        faults.append(
                            f"{where} shows {re.findall(f'.{{0,40}}{mark}.{{0,20}}', shown)[0]!r}"
                        )
            is_closed = is_login or status in (401, 403, 404, 405)
            if person == "anonymous" and not is_closed and route.name not in OPEN_TO_ALL:
                faults.append(f"{where} needs no login")
            if work is shared:
                refused[person, method, path] = is_closed
                if method == "get" and status == 200:
                    offered += [(person, path, *each) for each in controls(path, response)]
        owner_fails = all(refused["owner", method, route.path(shared)] for method in route.methods)
        if owner_fails and route.name not in EMPTY | {"sharing:visit"}:
            faults.append(f"Even the owner gets nothing from {route.path(shared)}")

    faults += [
        f"{person}: {page} offers {method.upper()} {path}, which is refused"
        for person, page, method, path in dict.fromkeys(offered)
        if refused.get((person, method, path)) and path != "/"
    ]
    assert not faults, "\n".join(faults)
    assert seen == MARKS
    assert effective == {"owner", "editor"}
