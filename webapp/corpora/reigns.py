"""The reign periods by which a user's dates are read."""

from typing import TYPE_CHECKING

from webapp.accounts.models import User
from webapp.corpora.models import ReignTable

if TYPE_CHECKING:
    from analysis.corpus.dates import Reigns


def reigns_for(user: User) -> "Reigns":
    from analysis.corpus.dates import Reigns

    return Reigns.parse(reign_text(user))


def reign_text(user: User) -> str:
    return (ReignTable.objects.filter(owner_id=user.pk).first() or ReignTable()).text
