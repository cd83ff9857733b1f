import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from webapp.corpora.models import Corpus


def test_the_local_user_needs_no_login(client):
    response = client.get("/")
    assert response.status_code == 200
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


@pytest.mark.parametrize(
    "how",
    [
        {"REMOTE_ADDR": "192.0.2.7"},
        {"REMOTE_ADDR": ""},
        {"HTTP_X_FORWARDED_FOR": "192.0.2.7"},
        {"HTTP_X_FORWARDED_PROTO": "https"},
        {"HTTP_FORWARDED": "for=192.0.2.7"},
        {"HTTP_X_REAL_IP": "192.0.2.7"},
    ],
)
def test_nobody_else_is_let_in(client, how):
    assert client.get("/", **how).status_code == 403


def test_another_host_name_is_refused(client, settings):
    assert client.get("/", HTTP_HOST="example.org").status_code == 400
    settings.ALLOWED_HOSTS = ["example.org"]
    assert client.get("/", HTTP_HOST="example.org").status_code == 403


def test_an_account_ends_the_waiver(client, django_user_model):
    django_user_model.objects.create_user("second")
    assert client.get("/").url == "/accounts/login/?next=/"


def test_a_password_ends_the_waiver(client, user):
    user.set_password("something")
    user.save()
    assert client.get("/").url == "/accounts/login/?next=/"


@pytest.mark.parametrize(("name", "value"), [("PUBLIC_HOSTS", ["example.org"]), ("TLS_PROXY", "*")])
def test_a_public_name_or_a_proxy_ends_the_waiver(client, settings, name, value):
    setattr(settings, name, value)
    assert client.get("/").status_code == 403


def test_a_post_needs_its_token(user):
    strict = Client(enforce_csrf_checks=True, headers={"host": "localhost"})
    assert "form has expired" in strict.post("/language/").text


def test_work_is_private(user, stranger):
    corpus = Corpus.objects.create(owner=user, name="Annals")
    assert list(Corpus.objects.visible_to(user)) == [corpus]
    assert not Corpus.objects.visible_to(stranger)
    assert not Corpus.objects.editable_by(AnonymousUser())
