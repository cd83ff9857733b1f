from django.urls import path

from webapp.runs.views import downloads, record, start, words

urlpatterns = [
    path("", record.index, name="index"),
    path("new/", start.new, name="new"),
    path("new/subsets/", start.subsets, name="subsets"),
    path("quick/", start.quick, name="quick"),
    path("<int:pk>/", words.table, name="words"),
    path("<int:pk>/send/", words.send_all, name="send_all"),
    path("<int:pk>/progress/", record.progress, name="progress"),
    path("<int:pk>/about/", record.about, name="about"),
    path("<int:pk>/stages/", record.stages, name="stages"),
    path("<int:pk>/variants.txt", record.variants, name="variants"),
    path("<int:pk>/hidden/", record.choose_hidden_lists, name="hidden"),
    path("<int:pk>/rename/", record.rename, name="rename"),
    path("<int:pk>/delete/", record.delete, name="delete"),
    path("<int:pk>/downloads/", downloads.index, name="downloads"),
    path("<int:pk>/downloads/<slug:name>/prepare/", downloads.prepare, name="prepare"),
    path("<int:pk>/downloads/<slug:name>/", downloads.file, name="file"),
]
