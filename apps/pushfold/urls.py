from django.urls import path

from apps.pushfold.views import heads_up, library, tables

urlpatterns = [
    path("pushfold/", tables.heads_up, name="pushfold"),
    path("pushfold/nash/", heads_up.nash, name="nash"),
    path("pushfold/charts/", tables.charts, name="charts"),
    path("pushfold/sheet/", tables.sheet, name="sheet"),
    path("pushfold/library/", library.index, name="chart-library"),
    path("pushfold/library/<slug>/", library.stage, name="chart-stage"),
    path("pushfold/guide/", heads_up.guide, name="pushfold-guide"),
    path("pushfold/pushfold.json", heads_up.download, name="pushfold-download"),
    path("pushfold/<blinds>bb/", tables.depth, name="depth"),
    path("api/v1/pushfold/", heads_up.heads_up_api),
    path("api/v1/pushfold/nash/", heads_up.nash_api),
    path("api/v1/pushfold/charts/", tables.charts_api),
]
