"""Makes form submissions idempotent: a repeat gets the redirect that answered the first.

A double click, or a resubmission after a lost response, sends the same fields twice. The CSRF token
among them is masked anew for every page, so the same values from a fresh page are a new submission.
"""

import hashlib
import time
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from webapp.accounts.models import Submission
from webapp.pages.http import View

# How long a submission is remembered, and how long a repeat waits for it.
TIMEOUT = timedelta(minutes=2)
POLL_SECONDS = 0.05


class IdempotentSubmissionMiddleware(MiddlewareMixin):
    """It stands before the session's middleware, so that a repeat sees the first one's session."""

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        # An exempt view may install upload handlers, and then calls `claim_submission` itself.
        if getattr(view, "csrf_exempt", False) or getattr(view, "is_idempotent", False):
            return None
        return claim_submission(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if submission := getattr(request, "submission", None):
            _record_response(submission, response)
        elif _is_script_change(request, response):
            _delete_finished_submissions(request.user.pk)
        return response


def mark_idempotent(view: View) -> View:
    """For a view that reuses its own earlier result, and knows when that is out of date."""
    view.is_idempotent = True  # type: ignore[attr-defined]
    return view


def claim_submission(request: HttpRequest) -> HttpResponse | None:
    """The response to repeat if `request` is a duplicate, or None if it is to be handled."""
    if request.method != "POST" or "csrfmiddlewaretoken" not in request.POST:
        return None
    if not request.user.is_authenticated:
        return None
    digest = _compute_digest(request)
    while True:
        Submission.objects.filter(digest=digest, time__lt=timezone.now() - TIMEOUT).delete()
        submission, is_new = Submission.objects.get_or_create(user=request.user, digest=digest)
        if is_new:
            request.submission = submission  # type: ignore[attr-defined]
            return None
        if submission.status:
            return HttpResponse(status=submission.status, headers={"Location": submission.location})
        time.sleep(POLL_SECONDS)


def _record_response(submission: Submission, response: HttpResponseBase) -> None:
    """Only a redirect is repeated. Any other response is a form with errors, or is for a script."""
    row = Submission.objects.filter(pk=submission.pk)
    # A temporary redirect passes the submission on to another view, which claims it in turn.
    if response.status_code != HTTPStatus.TEMPORARY_REDIRECT:
        _delete_finished_submissions(submission.user_id)
    if response.status_code == HTTPStatus.FOUND:
        row.update(status=response.status_code, location=response["Location"], time=timezone.now())
    else:
        row.delete()


def _is_script_change(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Whether a script has saved something. Its success is no redirect, as a repeat's is."""
    is_success = response.status_code in (HTTPStatus.OK, HTTPStatus.NO_CONTENT)
    return request.method == "POST" and is_success and hasattr(request, "user")


def _delete_finished_submissions(user_id: int | None) -> None:
    """After another change, the same submission is meant again: add, remove, add."""
    Submission.objects.filter(user=user_id).exclude(status=0).delete()


def _compute_digest(request: HttpRequest) -> str:
    fields = request.user.pk, request.get_full_path(), sorted(request.POST.lists())
    digest = hashlib.sha256(ascii(fields).encode())
    for name, files in request.FILES.lists():
        for file in files:
            digest.update(ascii((name, file.name, file.size)).encode())
            for chunk in file.chunks():
                digest.update(chunk)
    return digest.hexdigest()
