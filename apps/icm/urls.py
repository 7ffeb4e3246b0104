from django.urls import path

from apps.icm import views

urlpatterns = [
    path("icm/", views.icm, name="icm"),
    path("icm/deal/", views.deal, name="deal"),
    path("icm/guide/", views.guide, name="icm-guide"),
    path("icm/examples/", views.examples, name="icm-examples"),
    path("icm/examples/<slug:slug>/", views.example, name="icm-example"),
    path("api/v1/icm/", views.icm_api),
    path("api/v1/icm/deal/", views.deal_api),
]
