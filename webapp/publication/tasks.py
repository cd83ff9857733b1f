from analysis.messages import Progress
from webapp.jobs.discarding import leaving_nothing_if_deleted
from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Job, Queue
from webapp.runs.models import Export, Run


@job_kind("publication.bundle", Queue.SHORT)
def bundle(job: Job, progress: Progress, export_id: int) -> None:
    from webapp.publication import bundles

    export = Export.objects.get(pk=export_id)
    with leaving_nothing_if_deleted(export.run), leaving_nothing_if_deleted(export):
        bundles.write(export, progress)


@job_kind("publication.reproduce", Queue.LONG)
def reproduce(job: Job, progress: Progress, run_id: int, name: str) -> None:
    from webapp.publication import reproducing

    run = Run.objects.get(pk=run_id)
    with leaving_nothing_if_deleted(run):
        reproducing.reproduce(run, name, job, progress)
