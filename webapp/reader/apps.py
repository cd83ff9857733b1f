from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class ReaderConfig(AppConfig):
    name = "webapp.reader"
    run_tabs = [Tab(20, _("Read"), "reader:read")]
