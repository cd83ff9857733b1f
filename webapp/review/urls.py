from django.urls import path

from webapp.review.views import changes, patterns, saving, words

urlpatterns = [
    path("<int:pk>/", words.index, name="index"),
    path("<int:pk>/unreviewed/", words.unreviewed, name="unreviewed"),
    path("<int:pk>/decide/", saving.decide, name="decide"),
    path("<int:pk>/patterns/", patterns.change_patterns, name="patterns"),
    path("<int:pk>/correct/", saving.correct, name="correct"),
    path("<int:pk>/again/", changes.again, name="again"),
    path("<int:pk>/changes/", changes.index, name="changes"),
    path("<int:pk>/changes/<slug:part>.csv", changes.download, name="changes_csv"),
]
