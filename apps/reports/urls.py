from django.urls import path

from apps.reports import views

urlpatterns = [
    path("postflop/report/", views.flop_report, name="flop-report"),
    path("postflop/report/flops.csv", views.export, name="export-flop-report"),
    path("api/v1/postflop/report/", views.flop_report_api),
]
