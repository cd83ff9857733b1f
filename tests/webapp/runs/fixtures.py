"""Runs and lists for the tests of any app. A conftest imports the ones that it needs."""

import random

import pytest

from webapp.runs.starting import start_run
from webapp.wordlists import editing
from webapp.wordlists.models import WordList

NAMES = ["王安石", "司馬光", "歐陽修", "蘇軾", "范仲淹", "韓琦"]
OFFICES = ["參知政事", "樞密使", "翰林學士"]
FILLER = "之乎者也而以於其為則不有無是此所與及乃且又皆亦將可得見言曰行"


def chronicle(lines=120, seed=0, names=NAMES):
    """Names and offices among characters that are drawn by chance."""
    chance = random.Random(seed)

    def filler():
        return "".join(chance.choices(FILLER, k=chance.randint(1, 4)))

    return "\n".join(
        f"{filler()}{chance.choice(names)}{filler()}{chance.choice(OFFICES)}{filler()}。"
        for _ in range(lines)
    )


def page_text(response):
    assert response.status_code == 200
    return response.content.decode()


@pytest.fixture
def make_list(user):
    def make(words, role="known", kind="", name="My list", owner=user):
        word_list = WordList.objects.create(owner=owner, name=name, role=role)
        editing.add(word_list, [(word, kind) for word in words])
        return word_list

    return make


@pytest.fixture
def make_run(user, make_corpus, run_jobs):
    """A finished run of `{file name: text}`. `options` are those of `start_run`."""

    def make(files=None, owner=user, **options):
        corpus = make_corpus(files or {"annals.txt": chronicle()}, owner=owner)
        run = start_run(owner, [corpus], **options)
        run_jobs()
        run.refresh_from_db()
        assert run.is_done, run.job.failure
        return run

    return make
