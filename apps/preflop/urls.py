from django.urls import path

from apps.preflop import views

urlpatterns = [
    path("preflop/", views.preflop, name="preflop"),
    path("pushfold/solver/", views.solver, name="solver"),
    path("api/v1/preflop/", views.preflop_api),
    path("api/v1/pushfold/solver/", views.solver_api),
]
