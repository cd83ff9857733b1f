from typing import Any

from django import template
from django.db.models import Manager, QuerySet

from webapp.accounts.models import User
from webapp.corpora.models import Corpus
from webapp.runs.list_access import get_visible_notices
from webapp.runs.models import Run
from webapp.runs.scopes import count_dependent_corrections
from webapp.runs.tabs import all_tabs

register = template.Library()
register.filter("visible_notices", get_visible_notices)
register.simple_tag(count_dependent_corrections)
register.simple_tag(all_tabs, name="run_tabs")


@register.simple_tag
def runs_of(corpus: Corpus, user: User) -> QuerySet[Run]:
    return Run.objects.visible_to(user).filter(corpora=corpus).select_related("job")


@register.inclusion_tag("runs/_names.html")
def name_runs(runs: Manager[Run], user: User) -> dict[str, Any]:
    """Links to those of the `runs` that `user` may see, and the number of the others."""
    visible = Run.objects.visible_to(user).filter(pk__in=runs.values("pk"))
    return {"runs": visible, "other_count": runs.count() - len(visible)}
