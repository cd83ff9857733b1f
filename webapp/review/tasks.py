from typing import Any

from django.dispatch import receiver

from webapp.runs.models import Run
from webapp.runs.tasks import computed


@receiver(computed)
def prepare_changes(run: Run, **kwargs: Any) -> None:
    from webapp.review import differences

    if run.earlier:
        differences.prepare(run.earlier, run)
