from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class RunsConfig(AppConfig):
    name = "webapp.runs"
    run_tabs = [
        Tab(10, _("Words"), "runs:words"),
        Tab(90, _("Downloads"), "runs:downloads", for_visitors=False),
        Tab(100, _("About this run"), "runs:about"),
    ]
