"""The main job in Chromium, through a real server and worker."""

import csv
import re

from playwright.sync_api import expect

from tests.webapp.runs.fixtures import chronicle

expect.set_options(timeout=20_000)

TEXT = f"𣏌縣王安石。\n{chronicle(400)}"


def wait_for_the_words(page):
    # The first run on a computer compiles the engine.
    page.get_by_role("link", name="Downloads").wait_for(timeout=180_000)


def downloaded(page, name):
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name=f"Download {name}", exact=True).click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def upload_and_ask_for_a_run(page, name, text):
    page.goto("/corpora/new/")
    file = {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_role("link", name="Find the words", exact=True).click()


def test_a_text_is_uploaded_run_curated_read_and_downloaded(page):
    page.goto("/wordlists/new/")
    page.get_by_label("Name", exact=True).fill("Journey places")
    page.get_by_label("Type or paste words").fill("𣏌縣,place")
    page.get_by_role("button", name="Create the list").click()

    upload_and_ask_for_a_run(page, "journey", TEXT)
    page.get_by_label("Journey places").check()
    page.get_by_role("button", name="Start the run").click()

    page.goto("/runs/")  # The work goes on without its page.
    page.get_by_role("link", name="journey, run 1").click()
    wait_for_the_words(page)
    page.get_by_role("searchbox").fill("司马?")
    expect(page.locator("tbody th")).to_have_text(["司馬光"])
    page.reload()
    expect(page.locator("tbody th")).to_have_text(["司馬光"])
    page.get_by_label("司馬光").check()
    page.get_by_label("To the list").select_option("")
    page.get_by_label("Name of the new list").fill("Journey finds")
    page.get_by_label("Kind to give them").fill("person")
    page.get_by_role("button", name="Add the ticked words").click()
    expect(page.locator("tbody tr")).to_contain_text(["Journey finds"])

    page.get_by_role("link", name="司馬光").click()
    page.locator(".kwic a").first.click()
    expect(page.locator("mark")).to_have_text(list("司馬光"))
    boundary = page.locator("#text .b[data-p]").first
    boundary.hover()
    expect(page.locator("#figure")).to_contain_text(boundary.get_attribute("data-p"))
    page.locator("#text").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#text .b.current")).to_have_count(1)
    page.get_by_label("Cut above").fill("0.05")
    page.get_by_text("Show the run’s own cuts").wait_for()
    expect(page).to_have_url(re.compile("threshold=0.05"))

    # The browser counts code points as Python does, though 𣏌 is two units to JavaScript.
    page.locator("#text .w").nth(1).select_text()
    expect(page.get_by_text("Link to the selection")).to_have_attribute("href", "?at=2&to=5")
    page.get_by_text("Link to the selection").click()
    expect(page.locator("mark")).to_have_text(list("王安石"))

    page.get_by_role("link", name="Downloads").click()
    kinds = {row["word"]: row["kind"] for row in downloaded(page, "Word table (CSV)")}
    assert (kinds["司馬光"], kinds["𣏌縣"], kinds["參知政事"]) == ("person", "place", "")
    sentences = downloaded(page, "Segmented text by sentence (CSV)")
    assert sentences[0]["tokens"] == "𣏌縣 王安石 。"
    assert [row["text"] for row in sentences] == TEXT.split("\n")


def test_a_long_export_is_made_by_the_worker_and_arrives_by_itself(page):
    upload_and_ask_for_a_run(page, "long", chronicle(20_000))
    page.get_by_role("button", name="Start the run").click()
    wait_for_the_words(page)
    page.get_by_role("link", name="Downloads").click()
    assert len(downloaded(page, "Segmented text by sentence (CSV)")) == 20_000
    expect(page.get_by_role("link", name="Download Segmented text by sentence")).to_be_visible()
