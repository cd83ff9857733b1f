"""Themes, rules or pairs as a ranked table, and the network around one word."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.explore.models import Exploration, Pipeline
from webapp.explore.titles import UNITS
from webapp.explore.views import explorations
from webapp.explore.views.explorations import finished
from webapp.files.downloads import attachment, csv_response
from webapp.pages.paging import page_of
from webapp.pages.security import draws_charts
from webapp.pages.translation import translated
from webapp.wordlists import kinds


@require_safe
@finished(Pipeline.THEMES)
@draws_charts
def show(request: Request, exploration: Exploration) -> HttpResponse:
    from webapp.explore import colouring
    from webapp.explore.association_table import AssociationTable

    table, settings = AssociationTable(request, exploration), exploration.settings
    try:
        rows = table.rows()
    except InputError as error:
        messages.error(request, translated(error.message))
        return redirect(exploration)
    page = page_of(request, rows, 25)
    context = {
        "table": table,
        "page": page,
        "unit": UNITS[settings["unit"]],
        "kinds": kinds.in_use(request.user),
    }
    if table.name == "pairs":
        shown = rows.slice(max(page.start_index() - 1, 0), len(page))
        for row, line in zip(page, table.list_closest_lines(shown), strict=True):
            row["glimpse"] = line
        return explorations.show(request, exploration, "pairs", **context)
    nodes, edges = table.network()
    labels = colouring.label_kinds(colouring.get_item_kinds(exploration, request.user))
    data = {
        "nodes": nodes.with_columns(group=labels.gather(nodes["id"])).to_dicts(),
        "edges": edges.to_dicts(),
        "groups": colouring.commonest(labels.gather(table.found.items["id"])),
        "other": _("other words"),
    }
    return explorations.show(request, exploration, "themes", data=data, **context)


@require_safe
@finished(Pipeline.THEMES)
def table_csv(request: Request, exploration: Exploration, table: str) -> HttpResponse:
    from analysis.context.themes import Associations, tables
    from webapp.explore.association_table import AssociationTable

    run = exploration.run.result
    flat = {"themes": tables.flat_themes, "rules": tables.flat_rules}
    if table in flat:
        rows = flat[table](AssociationTable(request, exploration, table).rows())
    elif table == "pairs":
        pairs = AssociationTable(request, exploration, table)
        try:
            rows = pairs.evidence.cited(pairs.rows())
        except InputError as error:
            messages.error(request, translated(error.message))
            return redirect(exploration)
    elif table == "baskets":
        rows = AssociationTable(request, exploration).evidence.cite_baskets()
    elif table == "links":
        rows = AssociationTable(request, exploration).network().edges
        words = exploration.result(Associations).list_words(run)
        ends = (words.gather(rows[end]).alias(end) for end in rows.columns[:2])
        rows = rows.with_columns(ends)
    else:
        raise Http404
    return csv_response(rows, table)


@require_safe
@finished(Pipeline.THEMES)
def gexf(request: Request, exploration: Exploration) -> HttpResponse:
    from analysis.context.themes import Associations
    from webapp.explore.colouring import get_item_kinds, label_kinds

    labels = label_kinds(get_item_kinds(exploration, request.user))
    content = exploration.result(Associations).network.to_gexf(labels)
    return attachment("network.gexf", "application/gexf+xml", content)
