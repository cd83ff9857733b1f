from django.urls import path

from webapp.concordance.views import search, word

urlpatterns = [
    path("<int:pk>/", search.index, name="index"),
    path("<int:pk>/lines/", search.preview, name="lines"),
    path("<int:pk>/lines.csv", search.lines_csv, name="csv"),
    path("<int:pk>/dispersion.csv", search.dispersion_csv, name="dispersion"),
    path("<int:pk>/word/<int:word_id>/", word.page, name="word"),
    path("<int:pk>/word/<int:word_id>/collocates.csv", word.collocates_csv, name="collocates"),
    path("<int:pk>/word/<int:word_id>/note/", word.save_note, name="note"),
    path("<int:pk>/word/<int:word_id>/remove/<int:list_id>/", word.remove, name="remove"),
]
