from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class PublicationConfig(AppConfig):
    name = "webapp.publication"
    run_tabs = [Tab(95, _("Cite"), "publication:index")]
