from playwright.sync_api import expect

from tests.kinds.annals import KINDS, text
from tests.webapp.test_journey import upload_and_ask_for_a_run, wait_for_the_words


def test_suggestions_are_judged_by_keyboard(page):
    upload_and_ask_for_a_run(page, "kinds", text())
    page.get_by_role("button", name="Start the run").click()
    wait_for_the_words(page)

    page.get_by_role("link", name="Kinds", exact=True).click()
    page.get_by_label("Kind", exact=True).fill("raid")
    raids = [f"寇{place}" for place in KINDS["place"][::3]]
    page.get_by_label("Examples", exact=True).fill(" ".join(raids))
    page.get_by_role("button", name="Suggest the rest").click()
    expect(page.locator("tr[data-word]").first).to_be_focused()
    yes, no, undone = page.locator("tr[data-word] th").all_inner_texts()[:3]
    for key in "ynyus":
        page.keyboard.press(key)

    expect(page.get_by_text("From 7 examples")).to_be_visible()
    expect(page.locator(".decided").first).to_contain_text(yes)
    expect(page.locator(".decided").last).to_contain_text(no)
    expect(page.locator(f"tr[data-word='{undone}']")).to_be_visible()
    page.get_by_role("button", name=f"Take back {yes}").click()
    expect(page.get_by_text("From 6 examples")).to_be_visible()

    # Accepting every suggestion at once is one step, and one key undoes it.
    suggested = page.locator("tr[data-word] th").all_inner_texts()
    page.locator("tr[data-word]").first.focus()
    page.keyboard.press("a")
    expect(page.get_by_text(f"From {6 + len(suggested)} examples")).to_be_visible()
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_text("From 6 examples")).to_be_visible()
    assert page.locator("tr[data-word] th").all_inner_texts() == suggested
