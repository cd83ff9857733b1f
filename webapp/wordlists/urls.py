from django.urls import path

from webapp.wordlists import entry_views, views

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("add/", views.add, name="add"),
    path("<int:pk>/", views.detail, name="detail"),
    path("<int:pk>/history/", views.history, name="history"),
    path("<int:pk>/edit/", views.edit, name="edit"),
    path("<int:pk>/delete/", views.delete, name="delete"),
    path("<int:pk>/entries/", views.change, name="change"),
    path("<int:pk>/entries/<int:entry_id>/", entry_views.edit_entry, name="entry"),
    path("<int:pk>/export.<slug:suffix>", views.export, name="export"),
]
