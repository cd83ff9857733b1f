from django.urls import path

from webapp.kinds import views

urlpatterns = [
    path("<int:pk>/", views.index, name="index"),
    path("<int:pk>/suggestions/", views.suggestions, name="suggestions"),
    path("<int:pk>/suggestions.csv", views.download, name="download"),
    path("<int:pk>/examples/", views.add_examples, name="add"),
    path("<int:pk>/decide/", views.decide, name="decide"),
]
