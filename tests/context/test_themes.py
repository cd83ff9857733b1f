from itertools import permutations, product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from scipy import sparse

from analysis.context import themes
from analysis.context.themes import covers, model, tables
from analysis.context.themes.baskets import MAX_ITEMS
from analysis.context.themes.sets import company, holders, members_of
from tests.context.planted import FRIENDS, NAMES, entries, ids_of, planted_run, simulated
from tests.discovery.texts import run_on

TEXTS = [text for *_, text in entries()]


def holding(words):
    return sum(all(word in text for word in words) for text in TEXTS)


@pytest.fixture(scope="module")
def run():
    return planted_run()


@pytest.fixture(scope="module")
def found(run):
    return themes.find_associations(run, themes.baskets_of(run, ids_of(run, NAMES)))


@given(st.sets(st.frozensets(st.integers(0, 4), min_size=2), max_size=5), st.integers(0, 99))
def test_posteriors_are_those_of_every_choice_of_themes(larger, seed):
    sets = [(item,) for item in range(5)] + sorted(tuple(sorted(theme)) for theme in larger)
    chances = np.random.default_rng(seed).uniform(0.01, 0.9, len(sets))
    members = members_of(sets, 5)
    choices = np.array(list(product([0, 1], repeat=len(sets))))
    weights = np.where(choices, chances, 1 - chances).prod(axis=1)
    weights *= (choices @ members.toarray()).all(axis=1)

    held = holders(sparse.csr_array(np.ones((1, 5), int)), members)
    parts, _ = covers.parts_of(held, chances)
    uses, gains = covers.posterior(parts, chances)
    np.testing.assert_allclose(uses, (weights @ choices / weights.sum())[parts.themes])
    without = weights @ (1 - choices) / (1 - chances)
    np.testing.assert_allclose(gains[5:], np.log(weights.sum() / without[5:]))


@given(st.lists(st.frozensets(st.integers(0, 7), min_size=1), max_size=6), st.integers(0, 99))
def test_sets_are_found_and_counted_as_dense_products_would(sets, seed):
    baskets = np.random.default_rng(seed).random((30, 8)) < np.linspace(0.9, 0, 8)
    items, members = sparse.csr_array(baskets), members_of(list(map(sorted, sets)), 8)
    chosen = members.toarray().astype(int)
    whole = baskets @ chosen.T == chosen.sum(axis=1)
    bits = baskets * 2 ** baskets.cumsum(axis=1) // 2
    held = holders(items, members)
    np.testing.assert_array_equal(held.toarray(), whole * (bits @ chosen.T))
    shared = whole.T.astype(int) @ baskets
    np.testing.assert_array_equal(company(held, items, 3).toarray(), shared * (shared >= 3))


@pytest.mark.parametrize(
    "shape",
    [
        (10_000, 500, 100, (0.001, 0.01), 2),
        (5_000, 200, 40, (0.002, 0.02), 3),
        (2_000, 60, 20, (0.01, 0.05), 1),
        (3_000, 30, 30, (0.01, 0.06), 1),
        (3_000, 100, 30, (0.005, 0.03), 0),
        (10_000, 300, 100, (0.005, 0.03), 4),
    ],
)
def test_planted_themes_are_recovered_with_few_false_ones(shape):
    right = planted_in_all = found_in_all = 0
    for seed in range(3):
        items, planted = simulated(seed, *shape)
        found = set(model.fit_themes(items, shape[0], 3).dictionary.themes[shape[1] :])
        right += len(found & planted)
        planted_in_all += len(planted)
        found_in_all += len(found)
    assert right >= 0.95 * planted_in_all
    assert found_in_all - right < 0.05 * found_in_all


def test_independent_items_have_no_themes():
    items, _ = simulated(0, 5_000, 300, 0, (0.1, 0.1), 5)
    assert len(model.fit_themes(items, 5_000, 3).dictionary.themes) == 300


def test_friends_are_themes_counted_by_paragraph(found):
    counts = {frozenset(words): count for words, count in found.themes["words", "count"].rows()}
    assert counts == {frozenset(friends): holding(friends) for friends in FRIENDS}
    assert found.total == len(TEXTS)


def test_rules_are_those_of_a_plain_count(found):
    def confidence(*words):
        return holding(words) / holding(words[:-1])

    expected = {
        (frozenset(rule[:-1]), rule[-1]): (holding(rule), confidence(*rule))
        for size in (2, 3)
        for rule in permutations(NAMES, size)
        if holding(rule) >= 3
        and confidence(*rule) >= 0.2
        and confidence(*rule) > confidence(rule[-1])
        and (size == 2 or all(confidence(*rule) > confidence(one, rule[-1]) for one in rule[:-1]))
    }
    rows = found.rules["words", "count", "confidence"].rows()
    assert {(frozenset(words[:-1]), words[-1]): (n, c) for words, n, c in rows} == expected
    for words, support, lift in found.rules["words", "support", "lift"].rows():
        assert support == pytest.approx(holding(words) / len(TEXTS))
        assert lift == pytest.approx(confidence(*words) / confidence(words[-1]))


def test_a_passage_with_very_many_items_is_parted_and_fitted():
    characters = [chr(0xA000 + n) for n in range(150)]
    run = run_on(("，".join(characters) + "\n") * 5 + "之\n" * 50)
    baskets = themes.baskets_of(run, np.flatnonzero(run.dictionary["count"] == 5))
    assert np.diff(baskets.split_large()[0].indptr).tolist() == [MAX_ITEMS, MAX_ITEMS, 30] * 5
    found = themes.find_themes(run, baskets)
    assert found["ids"].list.len().to_list() == [covers.MAX_PART] * 15
    assert set(found["count"]) == {5}


def test_tables_narrow_by_word_and_by_kinds(run, found):
    given_kinds = {"岳飛": "general", "張俊": "general", "韓世忠": "prince", "程頤": "general"}
    kinds = run.dictionary["word"].replace_strict(given_kinds, default=None)
    assert tables.with_any(found.themes, ids_of(run, ["程顥"]))["ids"].list.len().to_list() == [2]
    for wanted, rows in [([], 2), (["general"], 2), (["general"] * 2, 1), (["prince"] * 2, 0)]:
        assert tables.with_kinds(found.themes, kinds, wanted).height == rows
    assert tables.with_kinds(found.themes.clear(), kinds, ["general"]).is_empty()


def test_the_network_links_the_words_of_a_theme(run, found):
    network = found.network
    around = network.around(ids_of(run, ["岳飛"])[0])
    assert set(around.nodes["word"]) == set(FRIENDS[0])
    assert around.edges["count"].to_list() == [holding(FRIENDS[0])] * 3
    assert network.around(ids_of(run, ["包拯"])[0]).nodes.is_empty()

    root = etree.fromstring(network.to_gexf(pl.Series(["<&>"] * run.dictionary.height)))
    labels = {node.get("id"): node.get("label") for node in root.iter("{*}node")}
    links = [{labels[e.get("source")], labels[e.get("target")]} for e in root.iter("{*}edge")]
    assert len(links) == 4
    assert set(FRIENDS[1]) in links
    assert root.find(".//{*}attvalue").get("value") == "<&>"
