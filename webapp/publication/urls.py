from django.urls import path

from webapp.publication import views

urlpatterns = [
    path("import/", views.take_in, name="import"),
    path("<int:pk>/", views.index, name="index"),
    path("<int:pk>/bundle/prepare/", views.prepare, name="prepare"),
    path("<int:pk>/bundle/", views.file, name="file"),
]
