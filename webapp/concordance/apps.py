from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class ConcordanceConfig(AppConfig):
    name = "webapp.concordance"
    run_tabs = [Tab(25, _("Concordance"), "concordance:index")]
