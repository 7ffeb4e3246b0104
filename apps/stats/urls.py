from django.urls import path

from apps.stats import views

urlpatterns = [
    path("stats/", views.results, name="results"),
    path("stats/frequencies/", views.statistics, name="stats"),
    path("stats/pool/", views.pool, name="pool"),
    path("stats/leaks/", views.leaks, name="leaks"),
    path("stats/leaks/<slug:name>/<slug:way>/", views.leak, name="leak"),
    path("stats/hands/", views.hands, name="search"),
    path("stats/hands.csv", views.export, name="export-search"),
    path("stats/drill/", views.drill, name="drill-search"),
    path("api/v1/stats/", views.api),
]
