from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from webapp.runs.tabs import Tab


class EvaluationConfig(AppConfig):
    name = "webapp.evaluation"
    run_tabs = [Tab(80, _("Accuracy"), "evaluation:index")]
