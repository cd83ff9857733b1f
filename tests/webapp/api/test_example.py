import os
import re
import subprocess
import sys
from pathlib import Path

import requests

from tests.webapp.runs.fixtures import chronicle

MANUAL = Path(__file__).parents[3] / "docs" / "api.md"


def test_the_manuals_example_works(server, tmp_path):
    browser = requests.Session()
    browser.trust_env = False
    csrf = browser.get(f"{server}/accounts/").cookies["topwords_csrf"]
    page = browser.post(f"{server}/accounts/", {"name": "example", "csrfmiddlewaretoken": csrf})
    (token,) = re.findall(r"topwords_\w{48}", page.text)
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
    (tmp_path / "annals.txt").write_text(text := chronicle(), "utf-8")
    own = {"TOPWORDS_URL": server, "TOPWORDS_TOKEN": token, "no_proxy": "*", "PYTHONUTF8": "1"}

    printed = subprocess.check_output(
        [sys.executable, "-c", example], cwd=tmp_path, env=os.environ | own, encoding="utf-8"
    )

    assert re.search(r"^\d+ 參知政事 \d+$", printed, re.M)
    assert printed.count("[王安石]") == text.count("王安石")
    assert "參知政事" in (tmp_path / "words.csv").read_text("utf-8-sig")


def test_the_description_needs_no_other_host_and_its_requests_can_be_tried(page):
    page.goto("/accounts/")
    page.get_by_label("What is the token for?").fill("trying")
    page.get_by_role("button", name="Make a token").click()
    token = page.locator("#secret").input_value()
    page.get_by_role("link", name="See what the API offers").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("List Runs").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert page.locator(".live-responses-table tbody .response-col_status").inner_text() == "200"
