import pytest
from django.test import Client

from tests.webapp.runs.fixtures import make_list, make_run  # noqa: F401


@pytest.fixture(autouse=True)
def _quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def client_of(db):
    """A browser of its own, in which the user, if any, is logged in."""

    def make(user=None, **options):
        client = Client(headers={"host": "localhost"}, **options)
        if user:
            client.force_login(user)
        return client

    return make
