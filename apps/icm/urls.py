from django.urls import path

from apps.icm import examples, views

urlpatterns = [
    path("icm/", views.icm, name="icm"),
    path("icm/deal/", views.deal, name="deal"),
    path("icm/guide/", examples.guide, name="icm-guide"),
    path("icm/examples/", examples.examples, name="icm-examples"),
    path("icm/examples/<slug:slug>/", examples.example, name="icm-example"),
    path("api/v1/icm/", views.icm_api),
    path("api/v1/icm/deal/", views.deal_api),
]
