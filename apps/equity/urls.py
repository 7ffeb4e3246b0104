from django.urls import path

from apps.equity import hands, spot, views

urlpatterns = [
    path("equity/", views.equity, name="equity"),
    path("hands/", hands.hands, name="hands"),
    path("spot/", spot.spot, name="spot"),
    path("api/v1/equity/", views.equity_api),
    path("api/v1/hands/", hands.hands_api),
    path("api/v1/spot/", spot.spot_api),
]
