from django.urls import path

from apps.pushfold import charts, depths, download, guide, heads_up, nash, solver

urlpatterns = [
    path("pushfold/", heads_up.heads_up, name="pushfold"),
    path("pushfold/nash/", nash.nash, name="nash"),
    path("pushfold/solver/", solver.solver, name="solver"),
    path("pushfold/charts/", charts.charts, name="charts"),
    path("pushfold/guide/", guide.guide, name="pushfold-guide"),
    path("pushfold/pushfold.json", download.download, name="pushfold-download"),
    path("pushfold/<blinds>bb/", depths.depth, name="depth"),
    path("api/v1/pushfold/", heads_up.heads_up_api),
    path("api/v1/pushfold/nash/", nash.nash_api),
    path("api/v1/pushfold/solver/", solver.solver_api),
    path("api/v1/pushfold/charts/", charts.charts_api),
]
