from django.urls import path

from apps.postflop import views

urlpatterns = [
    path("postflop/", views.postflop, name="postflop"),
    path("postflop/spots/", views.study_spots, name="study-spots"),
    path("postflop/spots/<slug:slug>/", views.study_spot, name="study-spot"),
    path("api/v1/postflop/", views.postflop_api),
]
