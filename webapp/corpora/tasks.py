import uuid
from typing import Any

from analysis.messages import Progress
from webapp.corpora import reading, sheets
from webapp.corpora.models import Corpus, Upload
from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Job, Queue


@job_kind("corpora.import", Queue.SHORT)
def import_upload(job: Job, progress: Progress, upload_id: int, options: dict[str, Any]) -> None:
    reading.take_in(Upload.objects.get(pk=upload_id), options, progress, job.finishing)


@job_kind("corpora.metadata", Queue.SHORT)
def apply_sheet(job: Job, progress: Progress, corpus_id: int, sheet: str, key: str) -> None:
    sheets.apply(Corpus.objects.get(pk=corpus_id), sheets.kept(uuid.UUID(sheet)), key, progress)


@job_kind("corpora.workbook", Queue.SHORT)
def write_workbook(job: Job, progress: Progress, corpus_id: int) -> None:
    sheets.write_workbook(Corpus.objects.get(pk=corpus_id), progress)
