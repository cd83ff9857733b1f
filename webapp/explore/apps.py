from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class ExploreConfig(AppConfig):
    name = "webapp.explore"
    run_tabs = [
        Tab(50, _("Map"), "explore:map"),
        Tab(55, _("Topics"), "explore:topics"),
        Tab(60, _("Associations"), "explore:themes"),
    ]
