from django.urls import path

from apps.players import views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", views.SignOut.as_view(), name="sign-out"),
    path("password/", views.change_password, name="change-password"),
    path("delete/", views.delete_account, name="delete-account"),
]
