import pytest
from django.urls import reverse

from tests.trends.planting import day, invented_posts
from tests.webapp.runs.fixtures import make_list
from webapp.trends.models import Chronology

__all__ = ["make_list"]


@pytest.fixture
def read_dates(client, run_jobs):
    def read(corpus, **options):
        client.post(reverse("trends:dates", args=[corpus.pk]), options)
        run_jobs()
        return Chronology.objects.get(corpus=corpus)

    return read


@pytest.fixture(scope="session")
def posts():
    """A sheet with no text on the sixth day, and one story on 4 August 2011."""
    rows = [(post.metadata["date"], post.text) for post in invented_posts(0, days=20, per_day=20)]
    rows += [
        (day(12), f"{text[:5]}万为开拓团，<i>纪念碑被泼红漆{text[5:]}") for _, text in rows[:20]
    ]
    return "date,text\n" + "".join(f"{date},{text}\n" for date, text in rows if date != day(5))
