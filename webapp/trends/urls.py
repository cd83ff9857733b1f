from django.urls import path

from webapp.trends.views import connector, dating, explorer, keep, passages, stories

urlpatterns = [
    path("reigns/", dating.reigns, name="reigns"),
    path("<int:pk>/", stories.timeline, name="stories"),
    path("<int:pk>/explore/", explorer.explore, name="explore"),
    path("<int:pk>/connect/", connector.connect, name="connect"),
    path("<int:pk>/passages/", passages.concordance, name="passages"),
    path("<int:pk>/keep/", keep.keep_phrase, name="keep"),
    path("<int:pk>/dates/", dating.dates, name="dates"),
]
