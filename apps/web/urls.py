from django.urls import path

from apps.web import ranges

urlpatterns = [
    path("api/v1/range/", ranges.range_api),
    path("range/paint/", ranges.paint, name="paint"),
]
