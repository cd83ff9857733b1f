import csv
import html
import json
import re
from collections import Counter
from itertools import product

import pytest
from django.core.exceptions import ValidationError
from lxml import etree

from tests.context.planted import FRIENDS, LONERS, NAMES, SUBJECTS, entries, ids_of
from tests.webapp.runs.fixtures import page_text
from webapp.corpora.models import ReignTable
from webapp.explore.forms.counts import CountsField
from webapp.explore.models import Exploration
from webapp.jobs.models import Job
from webapp.runs import word_kinds
from webapp.wordlists import editing

PEOPLE = {"kinds": ["person", "<b>sage"]}


def rows(response):
    assert response.status_code == 200
    return list(csv.DictReader(response.getvalue().decode("utf-8-sig").splitlines()))


def test_a_tab_opens_its_form_then_its_progress_then_its_result(client, run, ask, run_jobs):
    tab = f"/explore/{run.pk}/map/"
    assert "Draw the map" in page_text(client.get(tab, follow=True))
    url = ask(run, "map").url
    assert "Cancel" in page_text(client.get(url))
    run_jobs()
    assert "Top 500 words" in page_text(client.get(tab, follow=True))
    assert "Top 500" not in page_text(client.get(url, headers={"Accept-Language": "zh-TW"}))
    assert ask(run, "map").url == url
    assert Job.objects.filter(kind="explore.map").count() == 1


def test_a_map_of_a_list_stays_as_it_was_but_takes_new_colours(client, explore, lists):
    url = explore("map", source="listed", lists=[lists[1].pk])
    editing.add(lists[1], [("程頤", "office"), ("騎兵", "office")])
    points = rows(client.get(f"{url}points.csv"))
    assert {row["word"]: row["group"] for row in points} == {"程頤": "office", "程顥": "<b>sage"}
    assert {row["group"] for row in rows(client.get(f"{url}points.csv?colour=list"))} == {"Sages"}
    assert "<b>" not in page_text(client.get(url))


def test_a_map_of_authors_words_is_coloured_by_author(client, explore):
    url = explore("map", source="groups", field="author", top=4, own_only=True)
    points = rows(client.get(f"{url}points.csv"))
    assert len(points) == 12
    assert all(row["word"] in SUBJECTS[row["group"]] for row in points)


def test_a_map_is_searched_in_either_script_and_gives_insets_and_vectors(
    client, run, explore, run_jobs
):
    url = explore("map")
    assert client.get(f"{url}search/?search=岳飞").json()["ids"] == [*ids_of(run.result, ["岳飛"])]
    assert client.post(f"{url}inset/", {"word": NAMES[:2]}).url == url
    inset = client.post(f"{url}inset/", {"word": NAMES[:4]}).url
    run_jobs()
    assert {row["word"] for row in rows(client.get(f"{inset}points.csv"))} == set(NAMES[:4])
    vectors = client.get(f"{inset}vectors.txt").getvalue().decode().splitlines()
    assert [line.split()[0] for line in vectors[1:]] == run.result.words["word"].to_list()


def test_neighbours_start_the_embedding_and_then_show(client, run, run_jobs):
    url = f"/explore/{run.pk}/neighbours/{ids_of(run.result, ['岳飛'])[0]}/"
    assert "hx-post" in page_text(client.get(url))
    poll = re.search('hx-get="(.*?)"', page_text(client.post(url)))[1]
    assert "hx-get" in page_text(client.get(poll))
    run_jobs()
    assert client.get(poll).context["words"][0]["word"] in NAMES
    assert client.get(f"/explore/{run.pk}/neighbours/999999/").status_code == 404


def test_topics_are_named_and_their_bars_open_their_passages(client, explore, lists):
    url = explore(
        "topics", count=3, no_single_units=True, lists=[lists[0].pk], leave_out="程颐，程顥"
    )
    assert {row["word"] for row in rows(client.get(f"{url}words.csv"))}.isdisjoint(NAMES)
    shares = rows(client.get(f"{url}composition.csv"))
    topic = next(r["topic"] for r in shares if r["group"] == "隱士" and float(r["share"]) > 0.9)

    client.post(f"{url}{topic}/name/", {"name": " =<i>Hills "})
    assert "=&lt;i&gt;Hills" in page_text(client.get(url))
    assert "'=<i>Hills" in {row["name"] for row in rows(client.get(f"{url}over-time.csv"))}

    response = client.get(f"{url}{topic}/", {"time": "year", "group": "1103"})
    passages = ["".join(text for text, _ in row["pieces"]) for row in response.context["page"]]
    texts = {text: author for author, year, text in entries() if year == "1103"}
    assert set(passages) == set(texts)
    assert texts[passages[0]] == "隱士"
    reader = html.unescape(re.search(r'href="([^"]*\?at=.*?)"', page_text(response))[1])
    assert client.get(reader, follow=True).status_code == 200
    assert "no passages" in page_text(client.get(f"{url}{topic}/?by=author&group=nobody"))
    assert client.get(f"{url}4/").status_code == 404


def test_a_colleagues_name_for_a_topic_is_not_replaced_unseen(client, explore):
    url = explore("topics", count=3) + "1/"
    seen = client.get(url).context["form"]["seen"].value()
    client.post(f"{url}name/", {"name": "War", "seen": seen})
    refused = client.post(f"{url}name/", {"name": "Army", "seen": seen})
    assert "changed this to “War”" in page_text(refused)
    assert Exploration.objects.get().topic_names == {"1": "War"}
    client.post(f"{url}name/", {"name": "Army", "seen": refused.context["form"]["seen"].value()})
    assert Exploration.objects.get().topic_names == {"1": "Army"}


def test_topics_over_time_use_own_reigns_and_name_what_is_left_out(
    client, user, make_run, ask, run_jobs
):
    dates = ["某日", *(f"開瑞{2 + number % 2}年" for number in range(149))]
    lines = (f"{date},{text}\n" for date, (_, _, text) in zip(dates, entries(), strict=True))
    url = ask(make_run({"a.csv": "date,text\n" + "".join(lines)}), "topics", count=3).url
    run_jobs()
    assert "cannot be read as a date" in page_text(client.get(url))

    ReignTable.objects.create(owner=user, text="開瑞 1897 1907")
    assert {row["group"] for row in rows(client.get(f"{url}over-time.csv"))} == {"1898", "1899"}
    assert "某日" in page_text(client.get(url))
    assert client.get(f"{url}1/?time=date&group=1898").context["page"].paginator.count == 75


def test_a_sweep_leads_to_the_form_for_each_number(client, explore):
    url = explore("topics", sweep=True, counts="3， 2 199", seed=7)
    assert [row["topics"] for row in rows(client.get(f"{url}coherence.csv"))] == ["2", "3"]
    assert "too small for these numbers of topics: 199" in page_text(client.get(url))
    link = html.unescape(re.search(r'href="([^"]*count=3)"', page_text(client.get(url)))[1])
    form = client.get(link).context["form"]
    assert [form[name].value() for name in ("count", "sweep", "seed")] == [3, False, 7]
    assert client.get(f"{url}1/").status_code == 404


@pytest.mark.parametrize("unit", ["paragraph", "sentence", "window"])
def test_a_theme_opens_as_many_passages_as_it_counts(client, explore, unit):
    response = client.get(explore("themes", **PEOPLE, unit=unit, window=40))
    link = html.unescape(re.search('class="together" href="(.*?)"', page_text(response))[1])
    count = response.context["page"][0]["count"]
    assert client.get(link).context["page"].paginator.count == count


def test_pairs_of_two_kinds_are_narrowed_to_paragraphs_and_cited(client, explore):
    url = explore("themes", **PEOPLE) + "?table=pairs&kind=<b>sage&kind=person&near=梅花，烽火"
    texts = [text for _, _, text in entries() if "梅花" in text or "烽火" in text]
    pairs = product(FRIENDS[1], [*FRIENDS[0], *LONERS])
    expected = Counter(pair for pair, text in product(pairs, texts) if all(w in text for w in pair))
    found = rows(client.get(url.replace("?", "pairs.csv?")))
    assert {(row["first"], row["second"]): int(row["count"]) for row in found} == expected != {}

    response = client.get(url)
    first = response.context["page"][0]
    assert all(word in first["glimpse"]["match"] for word in first["words"])
    for row, shown in zip(found, response.context["page"], strict=True):
        assert row["citation"] == shown["glimpse"]["citation"]
        assert shown["glimpse"]["match"][:100] in row["passage"]
    link = html.unescape(re.search('class="together" href="(.*?)"', page_text(response))[1])
    lines = client.get(link).context["lines"]
    marks = [{text for text, marked in line["pieces"] if marked} for line in lines]
    assert marks == [set(first["words"])] * first["count"]
    assert len(rows(client.get(link.replace("/?", ".csv?")))) == first["count"]
    assert "Nothing matches" in page_text(client.get(f"{url}&near=無此"))
    assert rows(client.get(url.replace("?", "pairs.csv?") + "&near=無此")) == []
    assert client.get(f"{link}&with=x").status_code == 404


def test_associations_that_counted_whole_tokens_say_so_and_are_made_again(client, explore):
    url = explore("themes", **PEOPLE)
    assert "earlier version" not in page_text(client.get(url))
    earlier = Exploration.objects.get()
    earlier.words = list(map(int, ids_of(earlier.run.result, NAMES)))  # Format 1 has ids.
    earlier.save()
    (mentions,) = earlier.folder.rglob("mentions.parquet")
    mentions.unlink()
    (manifest,) = mentions.parent.glob("*.json")
    values = json.loads(manifest.read_bytes())["values"]
    manifest.write_text(json.dumps({"format": 1, "values": values}))
    assert "earlier version" in page_text(client.get(url))
    assert explore("themes", **PEOPLE) != url


def test_themes_and_rules_are_filtered_and_exported(client, explore):
    url = explore("themes", **PEOPLE)

    def themes(query):
        assert client.get(f"{url}?{query}&table=rules").status_code == 200
        return [set(row["words"].split()) for row in rows(client.get(f"{url}themes.csv?{query}"))]

    assert themes("") == list(map(set, FRIENDS))
    assert themes("search=程颐") == themes("search=程") == [set(FRIENDS[1])]
    assert themes("kind=person&kind=person") == [set(FRIENDS[0])]
    assert (
        themes("search=岳飛 程頤") == themes("kind=person&kind=<b>sage") == themes("search=(") == []
    )
    assert {r["then"] for r in rows(client.get(f"{url}rules.csv?search=程頤"))} >= {"程顥"}
    (link,) = rows(client.get(f"{url}links.csv?search=程頤"))
    assert {link["source"], link["target"]} == set(FRIENDS[1])
    baskets = [set(row["words"].split()) for row in rows(client.get(f"{url}baskets.csv"))]
    held = [{name for name in NAMES if name in text} for *_, text in entries()]
    assert baskets == list(filter(None, held))
    network = etree.fromstring(client.get(f"{url}network.gexf").getvalue())
    assert {node.get("label") for node in network.iter("{*}node")} == {*FRIENDS[0], *FRIENDS[1]}


def test_words_that_go_together_by_chance_give_an_empty_page(client, explore, make_list):
    url = explore("themes", lists=[make_list(LONERS).pk])
    assert "more than by chance" in page_text(client.get(url))
    assert rows(client.get(f"{url}themes.csv")) == rows(client.get(f"{url}links.csv")) == []
    assert client.get(f"{url}network.gexf").status_code == 200


@pytest.mark.parametrize(
    ("pipeline", "changes", "need"),
    [
        ("map", {}, "at least 3 words"),
        ("topics", {}, "at least 20 passages"),
        ("themes", PEOPLE, "at least 2 of the chosen words"),
    ],
)
def test_too_small_a_corpus_is_told_what_is_needed(make_run, lists, ask, pipeline, changes, need):
    assert need in page_text(ask(make_run({"a.txt": "天地玄黃。"}), pipeline, **changes))
    assert not Exploration.objects.exists()


def test_a_name_gives_away_no_list_or_kind_of_the_users(explore, lists):
    explore("themes", **PEOPLE, lists=[lists[1].pk])
    assert str(Exploration.objects.get()) == "9 chosen words: person (paragraphs)"


def test_a_suggested_kind_counts_only_when_asked_for(client, run, user, explore):
    def mapped(**changes):
        url = explore("map", source="listed", kinds=["person"], **changes)
        return {row["word"] for row in rows(client.get(f"{url}points.csv"))}

    assert mapped() == {*FRIENDS[0], *LONERS}
    guessed = word_kinds.table(run, user).filter(kind="person")["id"]
    assert mapped(suggested=True) == set(run.result.dictionary["word"].gather(guessed))


def test_a_form_says_what_it_lacks(run, ask):
    assert "Tick at least one" in page_text(ask(run, "themes"))
    assert "Tick at least one" in page_text(ask(run, "map", source="listed"))
    assert "less than or equal to 200" in page_text(ask(run, "topics", count=5000))


def test_another_users_explorations_are_not_found(client, run, explore, stranger):
    url = explore("map")
    base, number = f"/explore/{run.pk}", Exploration.objects.get().pk
    client.force_login(stranger)
    for address in url, f"{url}points.csv", f"{base}/topics/new/", f"{base}/neighbours/0/":
        assert client.get(address).status_code == 404
    for address in f"{url}inset/", f"{base}/{number}/delete/", f"{base}/map/new/":
        assert client.post(address).status_code == 404


def test_deleting_a_result_or_its_run_leaves_nothing(
    client, run, explore, django_capture_on_commit_callbacks
):
    explore("map")
    explore("map", top=5)
    second, first = Exploration.objects.all()
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"/explore/{run.pk}/{second.pk}/delete/")
    assert (first.folder.exists(), second.folder.exists()) == (True, False)
    folder = first.folder
    with django_capture_on_commit_callbacks(execute=True):
        run.delete()
    assert not folder.exists()
    assert not Job.objects.filter(kind="explore.map").exists()


@pytest.mark.parametrize(
    ("text", "expected"),
    [("5-7", [5, 6, 7]), ("３，５ 至 ６、3", [3, 5, 6]), ("2 to 4; 10", [2, 3, 4, 10])],
)
def test_topic_counts_accept_ranges(text, expected):
    assert CountsField().clean(text) == expected


@pytest.mark.parametrize("text", ["3, 500", "7-5", "2.5", "-3", "five", "2-100"])
def test_invalid_topic_counts_are_refused(text):
    with pytest.raises(ValidationError):
        CountsField().clean(text)


def test_earlier_results_are_links_with_names(client, explore):
    first = explore("themes", **PEOPLE)
    page = etree.HTML(page_text(client.get(explore("themes", kinds=["person"]))))
    (link,) = page.xpath("//details//a[@href=$url]", url=first)
    assert link.text == str(Exploration.objects.earliest("pk"))


def test_associations_count_listed_names_that_are_no_words(
    client, make_run, make_list, ask, run_jobs
):
    lines = ["以趙鼎為相，岳飛請行。"] * 30 + ["岳飛遣吳璘守之。"] * 3 + ["天下無事。"] * 30
    run = make_run({"a.txt": "\n".join(lines)}, min_count=10)
    assert not {"趙鼎", "吳璘"} & set(run.result.words["word"])
    people = make_list(["赵鼎", "岳飛", "吳璘", "秦檜"], role="reference")
    url = ask(run, "themes", lists=[people.pk]).url
    run_jobs()
    assert "秦檜" in page_text(client.get(url))
    pairs = rows(client.get(f"{url}pairs.csv"))
    counts = {frozenset((row["first"], row["second"])): row["count"] for row in pairs}
    assert counts == {frozenset(("岳飛", "趙鼎")): "30", frozenset(("岳飛", "吳璘")): "3"}
