from tests.webapp.runs.fixtures import make_list, make_run

__all__ = ["make_list", "make_run"]
