from django.urls import path

from apps.trainer.views import drills, history, rounds

urlpatterns = [
    path("trainer/", drills.trainer, name="trainer"),
    path("trainer/start/", drills.start, name="start-round"),
    path("trainer/round/<uuid:round_id>/", rounds.round_page, name="round"),
    path("trainer/progress/", history.progress, name="progress"),
    path("trainer/history.csv", history.export, name="export-history"),
    path("trainer/history/delete/", history.delete, name="delete-history"),
]
