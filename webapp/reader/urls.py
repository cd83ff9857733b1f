from django.urls import path

from webapp.reader import views

urlpatterns = [
    path("<int:pk>/", views.read, name="read"),
    path("<int:pk>/contents/", views.contents, name="contents"),
    path("<int:pk>/words/<int:word_id>/", views.card, name="card"),
    path("<int:pk>/quotation/", views.quotation, name="quotation"),
    path("<int:pk>/doubt/", views.doubt, name="doubt"),
]
