from django.urls import path

from apps.equity import views

urlpatterns = [
    path("equity/", views.equity, name="equity"),
    path("equity/guide/", views.guide, name="ranges-guide"),
    path("hands/", views.hands, name="hands"),
    path("spot/", views.spot, name="spot"),
    path("api/v1/equity/", views.equity_api),
    path("api/v1/hands/", views.hands_api),
    path("api/v1/spot/", views.spot_api),
]
