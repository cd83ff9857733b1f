"""The tabs of a run's pages. An app adds its own by giving its AppConfig a list, `run_tabs`."""

from typing import TYPE_CHECKING, NamedTuple

from django.apps import apps

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Tab(NamedTuple):
    """`view` names a URL that takes the run's key. Tabs stand in the order of `position`."""

    position: int
    label: "StrOrPromise"
    view: str
    # False for a page that is of no use to somebody who came by a public link.
    for_visitors: bool = True


def all_tabs() -> list[Tab]:
    tabs = (tab for app in apps.get_app_configs() for tab in getattr(app, "run_tabs", ()))
    return sorted(tabs, key=lambda tab: tab.position)
