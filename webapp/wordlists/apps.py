from django.apps import AppConfig


class WordListsConfig(AppConfig):
    name = "webapp.wordlists"
