import re

from playwright.sync_api import expect

PATIENCE = 120_000


def test_from_a_sheet_to_a_story_its_passages_and_a_list(page, posts, tmp_path):
    (tmp_path / "posts.csv").write_text(posts, "utf-8")
    page.goto("/corpora/new/")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "posts.csv")
    page.get_by_role("link", name="Through time").click(timeout=PATIENCE)
    page.get_by_role("button", name="Read the dates").click()
    page.locator("#stories .point").click(force=True, timeout=PATIENCE)
    expect(page.locator(".passages mark")).to_have_count(20, timeout=PATIENCE)
    page.get_by_role("button", name="Keep").click()
    expect(page.locator(".toolbar .badge")).to_have_text("kept", timeout=PATIENCE)
    expect(page.get_by_label("Keep adds to").locator(":checked")).to_have_text(
        "posts: kept phrases"
    )

    page.get_by_role("link", name="Trends").click()
    page.get_by_role("searchbox").fill("<i>")
    page.keyboard.press("Enter")
    expect(page.locator(".legendtext")).to_have_text("<i>", timeout=PATIENCE)
    expect(page.locator("#trends .xtick").first).to_have_text(re.compile(r"^2011-\d\d-\d\d$"))
    page.set_viewport_size({"width": 1280, "height": 300})
    page.get_by_role("button", name="Keep").scroll_into_view_if_needed()
    expect(page.get_by_label("Keep adds to")).to_be_in_viewport()
    # The day without text breaks the line.
    expect(page.locator("#trends .scatterlayer .js-line")).to_have_count(2)
