"""Which variant characters a user counts as one."""

from functools import lru_cache

from analysis.corpus import Variants
from webapp.accounts.models import User
from webapp.corpora.models import VariantTable


def variants_for(user: User) -> Variants:
    table = VariantTable.objects.filter(owner=user).first() or VariantTable()
    return parsed(table.text) if table.enabled else Variants()


@lru_cache(maxsize=16)
def parsed(text: str) -> Variants:
    return Variants.parse(text) if text else Variants.default()
