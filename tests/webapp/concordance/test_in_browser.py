"""From a comparison to its lines, a word's page and the reader, in Chromium."""

import re

from playwright.sync_api import expect

from tests.context.planted import sheet


def click_on(page, element, x=0.5, y=0.5):
    """Plotly takes clicks on a layer above what it draws."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])


def test_charts_open_their_lines_and_a_word_keeps_a_note(page):
    page.set_default_timeout(180_000)  # The first run on a computer compiles the engine.
    page.goto("/corpora/new/")
    file = {"name": "poets.csv", "mimeType": "text/csv", "buffer": sheet().encode()}
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_role("link", name="Find the words", exact=True).click()
    page.get_by_role("button", name="Start the run").click()
    page.get_by_role("link", name="Compare", exact=True).click()
    page.set_default_timeout(30_000)
    found = page.locator("h2 [role=status]")

    word, count = page.locator(".terms li").first.inner_text().split()
    click_on(page, page.locator("#shares .hm image"), x=0.01, y=0.1)
    expect(found).to_have_text(f"{count} tokens")
    expect(page.locator(".kwic b").first).to_have_text(word)

    page.go_back()
    page.get_by_role("link", name="將軍", exact=True).click()
    click_on(page, page.locator("#keywords .trace:last-child .point").first)
    expect(found).to_have_text(f"{count} tokens")

    page.route("**/js/base*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()  # A control must work even before the deferred scripts have come.
    page.unroute("**/js/base*.js")
    page.get_by_label("Sort by").select_option("right")
    page.wait_for_url(re.compile("sort=right"))
    click_on(page, page.locator("#dispersion .point path").first)
    expect(page.get_by_role("link", name="Remove the filter")).to_have_count(2)

    page.get_by_role("link", name="About this word").click()
    page.get_by_label("Your note").fill("a term of war")
    page.get_by_role("button", name="Save the note").click()
    expect(page.get_by_text("Your note was saved.")).to_be_visible()
    page.get_by_label("To the list").select_option("")
    page.get_by_label("Name of the new list").fill("Terms of war")
    page.get_by_role("button", name="Add it").click()
    page.get_by_role("button", name="Remove from Terms of war").click()
    expect(page.get_by_text(f"{word} was removed")).to_be_visible()
    expect(page.get_by_label("Your note")).to_have_value("a term of war")

    page.locator(".kwic a").first.click()
    expect(page.locator("mark")).to_have_text(list(word))
