from django.utils.translation import override


@override("en")  # A request leaves its language active.
def test_the_switch_offers_the_other_languages_and_remembers_the_choice(client, settings):
    settings.LANGUAGES = [("en", "English")]
    assert 'name="language"' not in client.get("/").text
    settings.LANGUAGES = [("en", "English"), ("zh-hant", "繁體中文")]
    assert 'name="language" value="zh-hant"' in client.get("/").text
    page = client.post("/language/", {"language": "zh-hant", "next": "/corpora/"}, follow=True)
    assert '<html lang="zh-hant">' in page.text
    assert 'name="language" value="en"' in page.text
