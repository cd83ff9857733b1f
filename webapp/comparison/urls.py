from django.urls import path

from webapp.comparison import views

urlpatterns = [
    path("<int:pk>/", views.index, name="index"),
    path("<int:pk>/comparison.csv", views.download, name="csv"),
]
