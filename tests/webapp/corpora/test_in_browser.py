from playwright.sync_api import expect

PATIENCE = 60_000


def test_a_folder_is_chosen_read_and_thinned(page, tmp_path):
    folder = tmp_path / "東都事略"
    (folder / "列傳").mkdir(parents=True)
    (folder / "列傳" / "卷2.txt").write_text("王安石字介甫，撫州臨川人。", "utf-8")
    (folder / "列傳" / "卷10.txt").write_text("司馬光字君實，陝州夏縣人也。", "utf-8")
    (folder / ".hidden").write_text("nobody's text")
    page.goto("/")
    page.get_by_label("Choose a folder").set_input_files(folder)
    expect(page.locator("tbody th")).to_have_text(["卷2", "卷10"], timeout=PATIENCE)
    expect(page.locator("h1")).to_have_text("東都事略")
    page.get_by_label("卷2").check()
    page.get_by_role("button", name="Set them aside").click()
    expect(page.locator("tbody th")).to_have_text(["卷10"])
    page.get_by_role("searchbox").fill("司马光")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("司馬光")
    page.get_by_role("link", name="卷10").click()
    expect(page.locator(".edition mark")).to_have_text("司馬光")


def test_a_dropped_empty_file_is_explained(page):
    page.goto("/")
    files = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File([], 'void.txt')); return d; }"
    )
    page.dispatch_event(".dropzone", "drop", {"dataTransfer": files})
    expect(page.get_by_role("alert")).to_contain_text("void.txt is empty", timeout=PATIENCE)
