from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class KindsConfig(AppConfig):
    name = "webapp.kinds"
    run_tabs = [Tab(15, _("Kinds"), "kinds:index", for_visitors=False)]
