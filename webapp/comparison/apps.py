from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class ComparisonConfig(AppConfig):
    name = "webapp.comparison"
    run_tabs = [Tab(35, _("Compare"), "comparison:index")]
