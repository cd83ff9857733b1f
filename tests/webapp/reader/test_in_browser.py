"""Correcting and quoting an unpunctuated edition with commentary, in Chromium."""

import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.webapp.runs.fixtures import chronicle
from tests.webapp.test_journey import wait_for_the_words

TIMEOUT_MS = 180_000
BODY = chronicle(150).replace("。\n", "").rstrip("。")
NOTE = "寇準勸親征。盟於城下。"
TEXT = f"{BODY[:300]}({NOTE}){BODY[300:900]}澶淵{BODY[900:]}"


@pytest.fixture
def reader(page):
    """The first page of a run of a new corpus, so that no other test's corrections apply."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_default_timeout(TIMEOUT_MS)
    page.goto("/corpora/new/")
    content = f"#+TITLE: 紀\n<pb:KR0x0001_WYG_001-1a>¶\n{TEXT}¶\n".encode()
    file = {"name": f"{uuid.uuid4().hex}.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_role("link", name="Find the words", exact=True).click()
    page.get_by_role("button", name="Start the run").click()
    wait_for_the_words(page)
    page.get_by_role("link", name="Read", exact=True).click()
    page.wait_for_load_state()
    page.set_default_timeout(30_000)
    return page


def find_word(page, word, index=0):
    return page.locator("#text .w").filter(has_text=re.compile(f"^{word}$")).nth(index)


def get_corrections(page):
    """Return whether each corrected boundary is cut, by offset."""
    script = "all => all.map(each => [Number(each.dataset.at), each.matches('.cut')])"
    return dict(page.locator("#text .fixed").evaluate_all(script))


def correct_and_wait(page, action):
    """Do `action`, and wait until the server has stored it and the text is redrawn."""
    page.evaluate(
        "() => { window.redrawn = new Promise(resolve =>"
        " document.addEventListener('reader:redrawn', resolve, {once: true})) }"
    )
    with page.expect_response(lambda response: response.request.method == "POST"):
        action()
    page.evaluate("redrawn")


def split_by_keyboard(page, word):
    """Split `word` after its first character. Return the offset of the split."""
    offset = int(word.locator(".b").first.get_attribute("data-at"))
    word.click(position={"x": 3, "y": 10})
    expect(page.get_by_role("dialog")).to_be_focused()
    page.keyboard.press("Escape")
    correct_and_wait(page, lambda: page.keyboard.press("Enter"))
    return offset


def copy_quotation(page):
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Copy with citation").click()
    expect(page.locator("#told")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_click_anywhere_on_a_word_opens_its_card_and_corrects_nothing(reader):
    word, card = find_word(reader, "蘇軾"), reader.get_by_role("dialog")
    box = word.bounding_box()
    for fraction in (0.5, 0.05, 0.45, 0.55, 0.95):
        word.click(position={"x": fraction * box["width"], "y": box["height"] / 2})
        expect(card.get_by_role("heading")).to_contain_text("蘇軾")
        expect(card).to_be_visible()
        reader.keyboard.press("Escape")
    reader.reload()
    assert get_corrections(reader) == {}


def test_card_splits_joins_and_withdraws(reader):
    offset = int(find_word(reader, "蘇軾").locator(".b").get_attribute("data-at"))
    second_half = reader.locator(f".b[data-at='{offset}'] + .w")
    find_word(reader, "蘇軾").click()
    correct_and_wait(reader, reader.get_by_role("button", name="Split between 蘇 and 軾").click)
    expect(second_half).to_have_text("軾")

    second_half.click()
    correct_and_wait(reader, reader.get_by_role("button", name="Join to 蘇").click)
    assert get_corrections(reader) == {offset - 1: True, offset: False, offset + 1: True}

    find_word(reader, "蘇軾").click()
    correct_and_wait(reader, reader.get_by_role("button", name="Withdraw").click)
    assert get_corrections(reader) == {}

    correct_and_wait(reader, reader.locator(f".b[data-at='{offset + 1}']").click)
    assert get_corrections(reader)[offset + 1] is False


def test_delete_withdraws_only_the_correction_at_the_cursor(reader):
    split_by_keyboard(reader, find_word(reader, "蘇軾", 3))
    expected = get_corrections(reader)
    offset = split_by_keyboard(reader, find_word(reader, "蘇軾"))
    assert get_corrections(reader)[offset] is True
    correct_and_wait(reader, lambda: reader.keyboard.press("Delete"))
    reader.reload()
    assert get_corrections(reader) == expected != {}


def test_delete_leaves_an_adjacent_correction_whole(reader):
    offset = split_by_keyboard(reader, find_word(reader, "參知政事"))
    for _ in range(2):
        reader.keyboard.press("ArrowRight")
    correct_and_wait(reader, lambda: reader.keyboard.press("Enter"))
    correct_and_wait(reader, lambda: reader.keyboard.press("Delete"))
    assert get_corrections(reader) == {offset - 1: True, offset: True}


def test_copy_quotes_selected_commentary_and_the_sentence_of_a_hit(reader):
    reader.locator(".note").select_text()
    assert copy_quotation(reader) == f"「{NOTE}」（紀 卷1 1a, commentary）"

    concordance_url = reader.url.replace("reader", "concordance")
    reader.goto(f"{concordance_url}?q=城下")
    reader.locator(".kwic a").click()
    reader.wait_for_load_state()
    assert copy_quotation(reader) == "「盟於城下。」（紀 卷1 1a, commentary）"

    reader.goto(f"{concordance_url}?q=澶淵")
    reader.locator(".kwic a").click()
    reader.wait_for_load_state()
    excerpt = re.fullmatch("「(.*)」（紀 卷1 1a）", copy_quotation(reader))[1]
    assert f"{BODY[880:900]}澶淵{BODY[900:920]}" in excerpt
    assert len(excerpt) < 70
