from django.utils.translation import gettext_noop

from analysis.messages import Progress
from webapp.evaluation.models import Evaluation
from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Job, Queue

SCORING = gettext_noop("Cutting the text and comparing")
FIGURES = ("precision", "recall", "f1", "unseen_recall", "gold", "predicted", "unseen")
ERRORS_KEPT = 1000


@job_kind("evaluation.score", Queue.LONG)
def score(job: Job, progress: Progress, evaluation_id: int) -> None:
    from analysis.results.evaluation import evaluate_run

    evaluation = Evaluation.objects.get(pk=evaluation_id)
    progress(SCORING, 0.2)
    scored = evaluate_run(evaluation.run.result, evaluation.gold)
    result = {name: getattr(scored, name) for name in FIGURES} | {
        "errors": scored.errors.head(ERRORS_KEPT).to_dicts(),
        "calibration": scored.calibration.to_dicts(),
    }
    with job.finishing():
        Evaluation.objects.filter(pk=evaluation_id).update(result=result, gold=[])
