import pytest
from django.core.management import call_command


@pytest.mark.django_db
def test_the_migrations_hold_every_change_to_the_models():
    call_command("makemigrations", check=True, dry_run=True)
