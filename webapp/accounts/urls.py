from django.contrib.auth.views import LogoutView
from django.urls import path

from webapp.accounts.views import own, people

urlpatterns = [
    path("", own.account, name="account"),
    path("login/", own.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", own.Password.as_view(), name="password"),
    path("welcome/<uidb64>/<token>/", own.Welcome.as_view(), name="welcome"),
    path("tokens/<int:token_id>/revoke/", own.revoke_token, name="revoke_token"),
    path("people/", people.index, name="people"),
    path("people/<int:user_id>/", people.change, name="person"),
]
