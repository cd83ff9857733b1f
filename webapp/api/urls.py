from django.urls import path, re_path

from webapp.api import views

urlpatterns = [
    path("", views.docs, name="docs"),
    re_path(r"^v1/", views.dispatch, name="v1"),
]
