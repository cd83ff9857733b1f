from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

# Resolved apart from the pages, since importing django-ninja would add half a second to each start.
URLCONF = "webapp.api.root"


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@csrf_exempt
@login_not_required
def dispatch(request: HttpRequest) -> HttpResponse:
    """A token alone admits, never a cookie or the waiver, so no other site can forge a request."""
    try:
        match = resolve(request.path_info, URLCONF)
    except Resolver404:
        detail = "There is no such address. /api/v1/openapi.json lists them."
        return JsonResponse({"detail": detail}, status=404)
    response = match.func(request, **match.kwargs)
    if response.status_code == 405:
        detail = f"This address takes {response['Allow']}."
        return JsonResponse({"detail": detail}, status=405, headers={"Allow": response["Allow"]})
    return response
