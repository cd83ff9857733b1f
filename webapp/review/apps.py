from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class ReviewConfig(AppConfig):
    name = "webapp.review"
    run_tabs = [Tab(12, _("Review"), "review:index", for_visitors=False)]
