from django.contrib.auth.views import LoginView, LogoutView, PasswordChangeView
from django.urls import path, reverse_lazy

from apps.accounts import views

_FORM = "accounts/form.html"

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path(
        "sign-in/",
        LoginView.as_view(template_name=_FORM, extra_context={"heading": "Sign in"}),
        name="sign-in",
    ),
    path("sign-out/", LogoutView.as_view(next_page="progress"), name="sign-out"),
    path(
        "password/",
        PasswordChangeView.as_view(
            template_name=_FORM,
            success_url=reverse_lazy("progress"),
            extra_context={"heading": "Change password"},
        ),
        name="change-password",
    ),
    path("delete/", views.delete_account, name="delete-account"),
]
