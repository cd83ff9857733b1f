"""Explains damaged stored results, wherever a page meets one."""

import logging
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from analysis.checksums import DamagedDataError
from webapp.files.datafolder import is_key
from webapp.runs.models import Run

logger = logging.getLogger(__name__)


class DamagedDataMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DamagedDataError):
            return None
        logger.error("%s", error)
        keys = filter(is_key, error.directory.relative_to(settings.DATA_DIR).parts)
        run = Run.objects.visible_to(request.user).filter(key__in=list(keys)).first()
        context = {"damaged_run": run, "file_name": error.file_name}
        return render(request, "runs/damaged.html", context, status=HTTPStatus.CONFLICT)
