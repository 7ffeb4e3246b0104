from django.urls import path

from apps.trainer import history, playing, progress, starting

urlpatterns = [
    path("trainer/", starting.trainer, name="trainer"),
    path("trainer/start/", starting.start, name="start-round"),
    path("trainer/round/<uuid:round_id>/", playing.round_page, name="round"),
    path("trainer/progress/", progress.progress, name="progress"),
    path("trainer/history.csv", history.export, name="export-history"),
    path("trainer/history/delete/", history.delete, name="delete-history"),
]
