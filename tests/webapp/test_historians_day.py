"""A historian's whole day in Chromium. `page` fails it on a console error or a foreign request."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.webapp.runs.fixtures import chronicle
from tests.webapp.test_journey import downloaded, upload_and_ask_for_a_run, wait_for_the_words

PLACES = "汴京 洛陽 杭州 成都 江寧 太原 大名 襄陽 泉州 長沙 廣東 福建 河北 陝西 淮南".split()  # noqa: SIM905
TEXT = "\n".join(["𣏌縣王安石登泰山。", chronicle(300), *["，".join(PLACES)] * 12])


def check_accessibility(page):
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url


def open_tab(page, name):
    page.get_by_label("This run").get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()
    check_accessibility(page)


def start(page, name):
    page.set_default_timeout(120_000)
    upload_and_ask_for_a_run(page, name, TEXT)
    check_accessibility(page)
    page.get_by_role("button", name="Start the run").click()
    wait_for_the_words(page)
    check_accessibility(page)


def test_import_run_review_correct_run_again_see_the_change_and_export(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    start(page, "day")

    open_tab(page, "Review")
    words = page.locator("tbody .han").all_inner_texts()[:20]
    expect(page.locator("#lines b").first).to_have_text(words[0])
    page.keyboard.type("r" + "h" + "1" + "rz" + "a" * 15 + "  a")
    expect(page.locator("[data-size]")).to_have_text(["18", "1", "1"])
    page.reload()
    expect(page.locator("tbody .verdict:not(:empty)")).to_have_text(
        ["not a word", "hidden", *["accepted"] * 18]
    )
    expect(page.locator("tbody .kind b").nth(2)).to_have_text("person")
    check_accessibility(page)

    open_tab(page, "Read")
    first_words = page.locator("#text p").first.locator(".w")
    first_words.nth(2).click()
    page.get_by_role("button", name="Split between 王 and 安石").click()
    expect(first_words).to_have_text(["𣏌", "縣", "王", "安石", "登", "泰", "山"])
    page.keyboard.press("z")
    expect(first_words).to_have_text(["𣏌", "縣", "王安石", "登", "泰", "山"])
    for key in [*["ArrowRight"] * 4, "Enter"]:
        page.keyboard.press(key)
    expect(first_words).to_have_text(["𣏌", "縣", "王安石", "登", "泰山"])
    page.keyboard.press("q")
    expect(page.locator("#told")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "「𣏌縣王安石登泰山。」（day ¶1）"
    first_words.first.click()
    expect(page.get_by_role("dialog")).to_contain_text("U+233CC")
    check_accessibility(page)
    page.keyboard.press("Escape")
    page.get_by_label("Vertical").check()
    expect(page.locator("#text")).to_have_css("writing-mode", "vertical-rl")

    page.get_by_role("button", name="Run again with my decisions").click()
    expect(page.locator(".recuts ins").first).to_have_text("泰山", timeout=120_000)
    expect(page.locator(".recuts del").first).to_have_text("泰｜山")
    check_accessibility(page)
    page.get_by_role("link", name=re.compile("Words lost")).click()
    expect(page.locator(".changed-words")).to_contain_text(words[0])

    open_tab(page, "Downloads")
    exported = {row["word"]: row["kind"] for row in downloaded(page, "Word table (CSV)")}
    assert (exported[words[2]], "泰山" in exported, words[0] in exported) == ("person", True, False)

    open_tab(page, "Cite")
    expect(page.locator("#methods")).to_contain_text("known words was supplied (entries: 18)")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download the bundle").click()
    page.goto("/publication/import/")
    page.get_by_label("Bundle").set_input_files(download.value.path())
    page.get_by_role("button", name="Import and reproduce").click()
    page.get_by_text("byte for byte").wait_for(timeout=120_000)


def test_decisions_outlast_a_lost_answer_and_a_reload(page):
    start(page, "outage")
    page.on("dialog", lambda dialog: dialog.accept())
    open_tab(page, "Review")

    def lose_the_answer(route):
        route.fetch()
        route.fulfill(body="")

    page.route("**/decide/", lose_the_answer)
    page.keyboard.type("arkh")
    expect(page.locator("#outbox")).to_be_visible()
    page.reload()
    expect(page.locator("tbody .verdict:not(:empty)")).to_have_text(["accepted", "hidden"])
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator("[data-size]")).to_have_text(["1", "1", "0"])
    expect(page.locator("#outbox")).to_be_hidden()
    expect(page.locator("#overtaken")).to_be_hidden()
