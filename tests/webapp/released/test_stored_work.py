"""A data folder, a backup and a bundle as each release wrote them. They are never written again.

They hold one study of a generated text, with one of everything that can be stored, and a run that
is still waiting. Addresses and wording may change here with the pages; the stored values may not.
"""

import io
import zipfile
from pathlib import Path

import lxml.html
import pytest
import requests

from analysis.results.exports import FORMATS

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
PASSWORD = "a sample's password"
DECISIONS = {"known": ["黃河決口"], "hidden": ["曾布"], "forbidden": ["三司使"]}
SHOWN = {
    "/accounts/": ["scripts", "初讀"],
    "/corpora/1/": ["編年", "Generated from sentence patterns.", "卷首", "卷15", "2,762"],
    "/corpora/1/documents/100000001/": ["髙臺既成，王安石登泰山。", "1060", "丙", "家藏", "抄本"],
    "/corpora/uploads/1/originals/": ["卷16,1075,乙"],
    "/corpora/variants/": ["高 髙 為 爲"],
    "/sharing/corpus/1/": ["reader", "人與官"],
    "/wordlists/1/export.csv": ["王安石,person,字介甫", "樞密使,office", "泰山,名山"],
    "/wordlists/1/history/": ["owner", "泰山 名山"],
    "/wordlists/2/export.csv": ["既成"],
    "/wordlists/6/export.csv": ["黃河,place"],
    "/runs/1/": ["初讀", "翰林學士", "2,762"],
    "/runs/1/about/": ["人與官", "非詞"],
    "/api/v1/runs/1/words": ['"word": "翰林學士"', '"count": 31', '"significance": 796.4584'],
    "/api/v1/runs/1/concordance?text=高臺": ['"match": "髙臺"', '"document": "卷首"'],
    "/review/2/changes/": ["初讀", "髙｜臺"],
    "/concordance/1/word/3/": ["司馬光", "字君實"],
    "/comparison/1/comparison.csv?by=author": ["乙,翰林學士,31"],
    "/explore/1/map/1/": ["Top 12 words"],
    "/explore/1/map/1/points.csv": ["翰林學士,-0.12693,-0.04881"],
    "/explore/1/map/1/vectors.txt": ["翰林學士"],
    "/explore/1/topics/2/1/": ["朝政", "呂惠卿"],
    "/explore/1/topics/2/words.csv": ["1,呂惠卿,0.04820851", "朝政"],
    "/explore/1/topics/4/": ["0.065"],
    "/explore/1/themes/3/": ["歐陽修"],
    "/explore/1/themes/3/themes.csv": ["翰林學士 司馬光 歐陽修,12,160.699"],
    "/evaluation/1/": ["gold.txt", "0.917", "0.846"],
    "/trends/reigns/": ["光武 1897 1907 大韓"],
    "/trends/1/": ["1071", "黃河決口"],
    "/trends/1/explore/?q=黃河&csv=1": ["黃河,1071,12,301"],
    "/trends/1/passages/?q=黃河": ["是黃河決口及則有。"],
}
# What each release added to the study, and later ones inherit.
SHOWN_SINCE = {
    "0.3.0": {
        "/review/1/": ["*之事", "字吉甫"],
        "/wordlists/8/delete/": ["虛詞", "no longer hidden in these runs: 初讀"],
        "/trends/1/": ["編年: kept phrases", "kept"],
        "/explore/1/themes/3/pairs.csv": ["司馬光,歐陽修"],
    }
}


class Visitor(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False

    def request(self, method, path, **options):
        headers = {"X-CSRFToken": self.cookies.get("topwords_csrf")}
        response = super().request(method, self.url + path, headers=headers, **options)
        assert response.ok, path
        return response

    def log_in(self, name):
        self.get("/accounts/login/")
        assert self.post("/accounts/login/", {"username": name, "password": PASSWORD}).history
        return self

    def read(self, path):
        """The text of a page, a file or the files in a zip."""
        response = self.get(path)
        if zipfile.is_zipfile(file := io.BytesIO(response.content)):
            with zipfile.ZipFile(file) as archive:
                return b"".join(map(archive.read, archive.namelist())).decode()
        text = response.content.decode()
        is_page = "html" in response.headers["Content-Type"]
        return " ".join((lxml.html.fromstring(text).text_content() if is_page else text).split())


@pytest.fixture(
    scope="module",
    params=[release / name for release in RELEASES for name in ("data-folder.zip", "backup.zip")],
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def owner(request, tmp_path_factory, topwords, serving):
    folder = tmp_path_factory.mktemp("released")
    if request.param.stem == "backup":
        restoring = topwords(folder, "restore", request.param)
        assert restoring.returncode == 0, restoring.stderr
    else:
        with zipfile.ZipFile(request.param) as archive:
            archive.extractall(folder)
    with serving(folder) as server, Visitor(server.url).log_in("owner") as owner:
        owner.headers["Authorization"] = "Bearer topwords_sample"
        owner.release = request.param.parent.name
        yield owner


def finished(owner, wait_for, run):
    def ended():
        job = owner.get(f"/api/v1/runs/{run}").json()["job"]
        return job["state"] not in ("queued", "running") and job

    job = wait_for(ended)
    assert job["state"] == "done", job


def decisions(owner, run):
    def words(verdict):
        page = lxml.html.fromstring(owner.get(f"/runs/{run}/?review={verdict}").text)
        return [cell.text_content().strip() for cell in page.xpath("//tbody//*[@class='han']")]

    return {verdict: words(verdict) for verdict in DECISIONS}


def test_pages_and_downloads_show_what_was_stored(owner):
    added = [shown for release, shown in SHOWN_SINCE.items() if release <= owner.release]
    expected = [item for shown in (SHOWN, *added) for item in shown.items()]
    texts = {path: owner.read(path) for path, _ in expected}
    missing = [
        (path, part) for path, parts in expected for part in parts if part not in texts[path]
    ]
    assert missing == []
    assert "卷16" not in texts["/corpora/1/"]


def test_decisions_and_corrections_still_hold(owner):
    assert decisions(owner, 1) == DECISIONS
    page = lxml.html.fromstring(owner.get("/reader/1/").text)
    words = [word.text_content() for word in page.find_class("w")]
    assert words[:5] == ["髙臺", "既", "成", "王", "安石"]


def test_the_run_is_exported_in_every_format(owner):
    for name in FORMATS:
        owner.post(f"/api/v1/runs/1/exports/{name}")
        assert "翰林學士" in owner.read(f"/api/v1/runs/1/exports/{name}"), name


def test_what_was_shared_and_published_still_is(owner):
    assert "翰林學士" in Visitor(owner.url).log_in("reader").read("/runs/1/")
    assert "翰林學士" in Visitor(owner.url).read("/sharing/link/sample/")


def test_the_run_that_was_waiting_is_done(owner, wait_for):
    finished(owner, wait_for, 3)
    assert "王安石" in owner.read("/api/v1/runs/3/words")


def test_the_bundle_is_imported_with_its_lists_and_corrections(owner, wait_for):
    for release in RELEASES:
        bundle = {"file": ("bundle.zip", (release / "bundle.zip").read_bytes())}
        owner.post("/publication/import/", files=bundle)
        run = max(each["id"] for each in owner.get("/api/v1/runs").json())
        assert run > 3
        finished(owner, wait_for, run)
        owner.post(f"/api/v1/runs/{run}/exports/spaced-text")
        text = owner.read(f"/api/v1/runs/{run}/exports/spaced-text")
        assert "髙臺 既 成 ， 王 安 石" in text
        assert decisions(owner, run) == DECISIONS | {"forbidden": []}  # It obeyed that one.
