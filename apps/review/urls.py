from django.urls import path

from apps.review.views import api, start, tournaments

urlpatterns = [
    path("review/", start.review, name="review"),
    path("review/hands.csv", tournaments.export, name="export-hands"),
    path("review/delete/", tournaments.delete_all, name="delete-hands"),
    path("review/<uuid:tournament_id>/", tournaments.tournament, name="tournament"),
    path("review/<uuid:tournament_id>/payouts/", tournaments.payouts, name="tournament-payouts"),
    path("review/<uuid:tournament_id>/act/", tournaments.act, name="tournament-act"),
    path("review/<uuid:tournament_id>/hands.csv", tournaments.export, name="export-tournament"),
    path("api/v1/review/", api.review),
]
