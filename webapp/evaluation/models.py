from django.db import models

from webapp.accounts.models import Owned
from webapp.jobs.discarding import discards_its_work
from webapp.jobs.models import Job
from webapp.runs.models import Run


@discards_its_work
class Evaluation(Owned):
    run = models.ForeignKey(Run, models.CASCADE, related_name="evaluations")
    name = models.CharField(max_length=255)
    # The segmented text, as lines of tokens, until it has been scored.
    gold = models.JSONField(default=list)
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    # Figures by name, and the rows of `errors` and `calibration`.
    result = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
