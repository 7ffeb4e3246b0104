from django.urls import path

from apps.pushfold import depths, download, guide, heads_up, nash

urlpatterns = [
    path("pushfold/", heads_up.heads_up, name="pushfold"),
    path("pushfold/nash/", nash.nash, name="nash"),
    path("pushfold/guide/", guide.guide, name="pushfold-guide"),
    path("pushfold/pushfold.json", download.download, name="pushfold-download"),
    path("pushfold/<blinds>bb/", depths.depth, name="depth"),
    path("api/v1/pushfold/", heads_up.heads_up_api),
    path("api/v1/pushfold/nash/", nash.nash_api),
]
