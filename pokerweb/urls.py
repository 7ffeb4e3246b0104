from django.contrib import admin
from django.urls import include, path

from apps.web import views

urlpatterns = [
    path("", include("apps.home.urls")),
    path("", include("apps.web.urls")),
    path("", include("apps.ui.urls")),
    path("", include("apps.jobs.urls")),
    path("", include("apps.equity.urls")),
    path("", include("apps.icm.urls")),
    path("", include("apps.preflop.urls")),
    path("", include("apps.pushfold.urls")),
    path("", include("apps.postflop.urls")),
    path("", include("apps.reports.urls")),
    path("", include("apps.trainer.urls")),
    path("", include("apps.hands.urls")),
    path("", include("apps.review.urls")),
    path("", include("apps.stats.urls")),
    path("", include("apps.saved.urls")),
    path("", include("apps.lessons.urls")),
    path("accounts/", include("apps.players.urls")),
    path("", include("apps.operations.urls")),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
