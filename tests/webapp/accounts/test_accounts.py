import re
from datetime import timedelta

import pytest
from django.db.models import F

from analysis.messages import InputError
from webapp.accounts import managing, throttle
from webapp.accounts.models import FailedLogin, Token, User
from webapp.corpora.models import Corpus

PASSWORD = "ink and vermilion"


@pytest.fixture
def admin(db):
    return managing.create("Sima", PASSWORD)


def log_in(client, name="Sima", password=PASSWORD, **how):
    return client.post("/accounts/login/", {"username": name, "password": password}, **how)


def links(response):
    return re.findall(r'value="http://localhost(/accounts/welcome/[^"]+)"', response.text)


def choose_password(client, link, password=PASSWORD):
    page = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(page, {"new_password1": password, "new_password2": password})


def test_the_first_account_administers_and_inherits_the_local_work(user, client):
    corpus = Corpus.objects.create(owner=user, name="Annals")
    first, second = managing.create("司馬光"), managing.create("Ouyang")
    assert (first.is_superuser, second.is_superuser) == (True, False)
    assert list(Corpus.objects.visible_to(first)) == [corpus]
    assert client.get("/").status_code == 302


@pytest.mark.parametrize("name", ["", "two words", "Local", "SIMA", "Ｓima", "x" * 151])
def test_a_bad_or_taken_name_is_refused(admin, name):
    with pytest.raises(InputError):
        managing.create(name)


def test_a_weak_password_leaves_the_laptop_as_it_was(user):
    with pytest.raises(InputError, match="too short"):
        managing.create("Sima", "short")
    assert User.local() == user


def test_an_invitation_works_once(admin, client_of):
    page = client_of(admin).post("/accounts/people/", {"names": "Ouyang\r\n\r\n蘇軾"}, follow=True)
    first, _second = links(page)
    guest = client_of()
    assert choose_password(guest, first, "password123").status_code == 200
    assert choose_password(guest, first).status_code == 302
    assert "Ouyang" in guest.get("/").text
    assert "no longer works" in client_of().get(first, follow=True).text
    assert guest.get("/accounts/people/").status_code == 403


def test_one_bad_name_invites_nobody(admin, client_of):
    page = client_of(admin).post("/accounts/people/", {"names": "Ouyang\nsima"})
    assert "is taken" in page.text
    assert User.objects.count() == 1


def test_a_reset_ends_the_password_sessions_tokens_and_older_links(admin, client_of):
    user = managing.create("Ouyang", PASSWORD)
    session, token, boss = client_of(user), Token.issue(user, "script"), client_of(admin)
    older, newer = (
        links(boss.post(f"/accounts/people/{user.pk}/", {"action": "reset"}, follow=True))[0]
        for _ in range(2)
    )
    assert session.get("/").status_code == 302
    assert Token.user_of(token) is None
    assert log_in(client_of(), "Ouyang").status_code == 200
    assert "no longer works" in client_of().get(older, follow=True).text
    assert choose_password(client_of(), newer).status_code == 302


def test_deactivating_closes_every_way_in_until_it_is_undone(admin, client_of):
    user = managing.create("Ouyang", PASSWORD)
    session, token, boss = client_of(user), Token.issue(user, "script"), client_of(admin)
    boss.post(f"/accounts/people/{user.pk}/", {"action": "deactivate"})
    user.refresh_from_db()
    assert session.get("/").status_code == 302
    assert Token.user_of(token) is None
    assert log_in(client_of(), "Ouyang").status_code == 200
    assert "no longer works" in client_of().get(managing.password_path(user), follow=True).text
    boss.post(f"/accounts/people/{user.pk}/", {"action": "activate"})
    assert log_in(client_of(), "ouyang").status_code == 302


def test_an_administrator_cannot_lock_himself_out(admin, client_of):
    response = client_of(admin).post(f"/accounts/people/{admin.pk}/", {"action": "demote"})
    assert response.status_code == 404


def test_changing_the_password_ends_the_other_sessions(admin, client_of):
    here, elsewhere = client_of(admin), client_of(admin)
    new = {"new_password1": "another long one", "new_password2": "another long one"}
    assert here.post("/accounts/password/", {"old_password": PASSWORD} | new).status_code == 302
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)
    here.post("/accounts/logout/")
    assert here.get("/").status_code == 302


def test_guessing_is_stopped_for_a_while_and_at_that_address(admin, client_of):
    for _ in range(throttle.PER_NAME_AND_ADDRESS):
        assert "is wrong" in log_in(client_of(), "sima", "guess").text
    assert "too many" in log_in(client_of()).text
    FailedLogin.objects.update(time=F("time") - timedelta(minutes=throttle.MINUTES - 1))
    assert "too many" in log_in(client_of()).text
    assert throttle.admit("Sima", "192.0.2.7")
    FailedLogin.objects.update(time=F("time") - timedelta(minutes=2))
    assert log_in(client_of()).status_code == 302


def test_guessing_from_many_addresses_or_at_many_names_is_stopped(db):
    assert sum(throttle.admit("Sima", f"192.0.2.{n}") for n in range(40)) == throttle.PER_NAME
    assert sum(throttle.admit(f"u{n}", "192.0.2.99") for n in range(160)) == throttle.PER_ADDRESS


def test_a_token_is_shown_once_kept_hashed_and_revoked(client, user):
    page = client.post("/accounts/", {"name": "R"}, follow=True)
    assert page.redirect_chain == [("/accounts/", 302)]
    (secret,) = re.findall(r"topwords_\w{48}", page.text)
    assert secret not in client.get("/accounts/").text + str(Token.objects.values().get())
    assert Token.user_of(secret) == user
    client.post(f"/accounts/tokens/{Token.objects.get().pk}/revoke/")
    assert Token.user_of(secret) is None


def test_reloading_after_a_reset_does_not_reset_again(admin, client_of):
    user, boss = managing.create("Ouyang", PASSWORD), client_of(admin)
    page = boss.post(f"/accounts/people/{user.pk}/", {"action": "reset"}, follow=True)
    assert page.redirect_chain == [("/accounts/people/", 302)]
    assert links(boss.get("/accounts/people/"))
    assert choose_password(client_of(), links(page)[0]).status_code == 302
    assert not links(boss.get("/accounts/people/"))
