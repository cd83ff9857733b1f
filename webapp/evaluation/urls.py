from django.urls import path

from webapp.evaluation import views

urlpatterns = [
    path("<int:pk>/", views.index, name="index"),
    path("<int:pk>/new/", views.new, name="new"),
    path("<int:pk>/<int:evaluation_id>/", views.index, name="result"),
    path("<int:pk>/<int:evaluation_id>/<slug:table>.csv", views.download, name="csv"),
]
