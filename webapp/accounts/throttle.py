"""Limits on guessing passwords, kept in the database so that every process shares them."""

from datetime import timedelta

from django.utils import timezone

from webapp.accounts.models import FailedLogin

MINUTES = 15
# A class may share one address, and nobody should lock out a colleague with five guesses.
PER_NAME_AND_ADDRESS = 5
PER_NAME = 30
PER_ADDRESS = 150


def admit(username: str, address: str) -> bool:
    """Counts an attempt as failed before it is tried, so that parallel ones gain nothing."""
    failures = FailedLogin.objects
    failures.filter(time__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    attempt = failures.create(username=_key(username), address=address)
    of_name = failures.filter(username=attempt.username)
    if (
        of_name.filter(address=address).count() > PER_NAME_AND_ADDRESS
        or of_name.count() > PER_NAME
        or failures.filter(address=address).count() > PER_ADDRESS
    ):
        attempt.delete()
        return False
    return True


def forgive(username: str) -> None:
    FailedLogin.objects.filter(username=_key(username)).delete()


def _key(username: str) -> str:
    return username.casefold()[:150]
