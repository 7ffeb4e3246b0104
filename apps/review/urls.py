from django.urls import path

from apps.review.views import api, imports, replayer, sharing, start, tournaments

urlpatterns = [
    path("review/", start.review, name="review"),
    path("review/import/", imports.progress, name="importing"),
    path("review/hands.csv", tournaments.export, name="export-hands"),
    path("review/hand/", replayer.hand, name="hand"),
    path("review/delete/", tournaments.delete_all, name="delete-hands"),
    path("review/<uuid:tournament_id>/", tournaments.tournament, name="tournament"),
    path("review/<uuid:tournament_id>/payouts/", tournaments.payouts, name="tournament-payouts"),
    path("review/<uuid:tournament_id>/act/", tournaments.act, name="tournament-act"),
    path("review/<uuid:tournament_id>/hands.csv", tournaments.export, name="export-tournament"),
    path("review/<uuid:tournament_id>/<int:hand_id>/", replayer.stored_hand, name="stored-hand"),
    path("review/<uuid:tournament_id>/<int:hand_id>/mark/", replayer.mark, name="mark-hand"),
    path("review/comments/<int:comment_id>/delete/", sharing.delete_comment, name="delete-comment"),
    path("shared/<slug:code>/", sharing.tournament, name="shared-review"),
    path("shared/<slug:code>/<int:hand_id>/", sharing.hand),
    path("shared/<slug:code>/<int:hand_id>/comment/", sharing.comment, name="comment"),
    path("api/v1/review/", api.review),
]
