from collections.abc import Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from webapp.accounts.middleware import Request
from webapp.accounts.models import User
from webapp.corpora.models import Corpus
from webapp.runs.access import finished_run, visible_run
from webapp.runs.models import Run
from webapp.sharing import visiting
from webapp.sharing.forms import PeopleForm
from webapp.sharing.models import KeptRun, PublicLink, Share
from webapp.wordlists.models import WordList
from webapp.wordlists.views import redirect_back


def corpus_page(request: Request, pk: int) -> HttpResponse:
    """The owner chooses the people. Owner and editors each choose among their own lists."""
    corpus = get_object_or_404(Corpus.objects.editable_by(request.user), pk=pk)
    form = PeopleForm(corpus, request.POST or None)
    if form.is_bound and corpus.owner != request.user:
        raise PermissionDenied
    if form.is_valid():
        with transaction.atomic():
            for user in form.cleaned_data["names"]:
                role = {"role": form.cleaned_data["role"]}
                Share.objects.update_or_create(corpus=corpus, user=user, defaults=role)
            corpus.word_lists.add(*_ticked_lists(request))
        return redirect("sharing:corpus", pk)
    shares = corpus.shares.select_related("user").order_by("role", "user__username")
    shared = corpus.word_lists.select_related("owner")
    others = _own_lists(request.user).exclude(pk__in=shared)
    context = {
        "corpus": corpus,
        "form": form,
        "shares": shares,
        "roles": Share.Role.choices,
        "shared_lists": shared,
        "other_lists": others,
        "its_lists": [] if shares else others.filter(runs__corpora=corpus).distinct(),
        "ticked_lists": _ticked_lists(request),
    }
    return render(request, "sharing/corpus.html", context)


@require_POST
@transaction.atomic
def member(request: Request, pk: int, user_id: int) -> HttpResponse:
    """Changes a role, or ends a share. The person's lists leave with the person."""
    share = get_object_or_404(Share, corpus=pk, corpus__owner=request.user, user=user_id)
    if "remove" in request.POST:
        _unshare_lists(share.corpus, _own_lists(share.user))
        share.delete()
    elif request.POST.get("role") in Share.Role.values:
        share.role = request.POST["role"]
        share.save()
    return redirect("sharing:corpus", pk)


@require_POST
def lists(request: Request, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.editable_by(request.user), pk=pk)
    corpus.word_lists.add(*_ticked_lists(request))
    return redirect("sharing:corpus", pk)


@require_POST
@transaction.atomic
def withdraw_list(request: Request, pk: int, list_id: int) -> HttpResponse:
    """Open to the list's owner, whatever their role is now, and to the corpus's owner."""
    corpus = get_object_or_404(Corpus.objects.visible_to(request.user), pk=pk)
    lists = corpus.word_lists if corpus.owner == request.user else _own_lists(request.user)
    _unshare_lists(corpus, [get_object_or_404(lists, pk=list_id)])
    return redirect_back(request, reverse("sharing:corpus", args=[pk]))


def _unshare_lists(corpus: Corpus, word_lists: Iterable[WordList]) -> None:
    """Another person's list also stops hiding words in the corpus's runs."""
    for word_list in word_lists:
        corpus.word_lists.remove(word_list)
        if word_list.owner_id != corpus.owner_id:
            word_list.hiding_runs.remove(*corpus.runs.all())


def _own_lists(user: User) -> QuerySet[WordList]:
    """Nobody passes on a list that was only shared with him."""
    return WordList.objects.filter(owner=user)


def _ticked_lists(request: Request) -> list[WordList]:
    ticked = request.POST.getlist("word_list")
    return [each for each in _own_lists(request.user) if str(each.pk) in ticked]


@never_cache
@finished_run
def run_page(request: Request, run: Run) -> HttpResponse:
    """Only who owns all of a run's texts can publish them."""
    own_corpora = run.corpora.filter(owner=request.user)
    is_kept = KeptRun.objects.filter(run=run).exists()
    may_publish = own_corpora.count() == run.corpora.count() and not is_kept
    if request.method == "POST":
        if not may_publish:
            raise PermissionDenied
        PublicLink.objects.get_or_create(run=run, defaults={"publisher": request.user})
        return redirect("sharing:run", run.pk)
    link = PublicLink.objects.filter(run=run, publisher=request.user).first()
    context = {
        "run": run,
        "may_publish": may_publish,
        "corpora": own_corpora,
        "address": link and request.build_absolute_uri(link.get_absolute_url()),
    }
    return render(request, "sharing/run.html", context)


@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    get_object_or_404(PublicLink, run=pk, publisher=request.user).delete()
    messages.success(request, _("The link no longer works."))
    return redirect("sharing:run", visible_run(request, pk).pk)


@login_not_required
@require_safe
@never_cache
def visit(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(PublicLink.working(), token=token)
    visiting.remember(request, link)
    return redirect(link.run)
