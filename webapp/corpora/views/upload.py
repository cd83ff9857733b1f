"""The import preview: how an upload was read, and reading it another way."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from analysis.corpus import ENCODINGS, FORMATS
from analysis.zip_streams import ZipMember, iter_file_chunks, iter_zip_chunks
from webapp.accounts.middleware import Request
from webapp.corpora import documents, importing, reading, storage
from webapp.corpora.forms import OptionsForm
from webapp.corpora.models import DOUBTS, Upload
from webapp.files.downloads import attachment
from webapp.pages.paging import page_of


def _find(request: Request, pk: int, *, editing: bool = False) -> Upload:
    uploads = (Upload.objects.editable_by if editing else Upload.objects.visible_to)(request.user)
    return get_object_or_404(uploads.select_related("corpus", "job"), pk=pk)


@require_safe
def imported(request: Request, pk: int) -> HttpResponse:
    """Where an upload leads. A clean one goes straight on to its corpus."""
    upload = _find(request, pk)
    if upload.job and upload.job.is_active:
        return _preview(request, upload)  # During a redirect the job might end, unwatched.
    return redirect(upload.corpus if upload.reading and not upload.needs_review else upload)


def detail(request: Request, pk: int) -> HttpResponse:
    return _preview(request, _find(request, pk, editing=request.method == "POST"))


def _preview(request: Request, upload: Upload) -> HttpResponse:
    reports = storage.report(upload.current)["files"] if upload.reading else []
    files = [_described(file, upload) for file in reports]
    name = request.GET.get("file") if len(files) > 1 else None
    if name:
        files = [file for file in files if file["name"] == name]
        if not files:
            raise Http404
    if "join_wrapped" in request.POST:
        importing.read_again(upload, reading.with_joining(upload.options, files))
        return redirect(upload)
    form = OptionsForm(
        request.POST if request.method == "POST" else None,
        initial=reading.options_for(upload.options, name),
        columns=list(dict.fromkeys(column for file in files for column in file["columns"])),
    )
    if form.is_valid():
        importing.read_again(upload, reading.with_options(upload.options, name, form.cleaned_data))
        return redirect(request.get_full_path())
    files.sort(key=lambda file: [not file.get(doubt) for doubt in DOUBTS])
    context = {
        "upload": upload,
        "corpus": upload.corpus,
        "name": name,
        "form": form,
        "page": page_of(request, files, 25),
    }
    return render(request, "corpora/upload.html", context)


def _described(file: dict[str, Any], upload: Upload) -> dict[str, Any]:
    doubts = reading.doubts(file, upload)
    return file | {
        "format": _(FORMATS[file["format"]]) if file["format"] else "",
        "encoding": ENCODINGS.get(file["encoding"], file["encoding"].upper().removesuffix("-SIG")),
        "failed": doubts.failed,
        "wrapped": doubts.looks_wrapped,
        "has_own_options": bool(upload.options.get("files", {}).get(file["name"])),
    }


@require_safe
def originals(request: Request, pk: int) -> HttpResponseBase:
    """The files as they were uploaded; several come as a zip."""
    folder = _find(request, pk).originals
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    if len(paths) == 1:
        return FileResponse(paths[0].open("rb"), as_attachment=True)
    members = (
        ZipMember(path.relative_to(folder).as_posix(), iter_file_chunks(path), path.stat().st_size)
        for path in paths
    )
    return attachment("originals.zip", "application/zip", iter_zip_chunks(members, 0))


def delete(request: Request, pk: int) -> HttpResponse:
    upload = _find(request, pk, editing=True)
    if request.method != "POST":
        context = {"upload": upload, "corpus": upload.corpus, "edited": upload.edits.count()}
        return render(request, "corpora/delete_upload.html", context)
    with transaction.atomic():
        upload.delete()
        documents.revise(upload.corpus)
    messages.success(request, _("“%(name)s” was deleted.") % {"name": upload.name})
    return redirect(upload.corpus)
