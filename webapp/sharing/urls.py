from django.urls import path

from webapp.sharing import views

urlpatterns = [
    path("corpus/<int:pk>/", views.corpus_page, name="corpus"),
    path("corpus/<int:pk>/people/<int:user_id>/", views.member, name="member"),
    path("corpus/<int:pk>/lists/", views.lists, name="lists"),
    path("corpus/<int:pk>/lists/<int:list_id>/withdraw/", views.withdraw_list, name="withdraw"),
    path("run/<int:pk>/", views.run_page, name="run"),
    path("run/<int:pk>/revoke/", views.revoke, name="revoke"),
    path("link/<slug:token>/", views.visit, name="visit"),
]
