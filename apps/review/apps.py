from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "apps.review"

    def ready(self) -> None:
        from apps.hands.counting import hands_counted
        from apps.hands.importing import delete_hands, take_in_hands, tournament_changed
        from apps.players.identity import history_leaving, history_moving
        from apps.review.counting import count_grades
        from apps.review.planning import plan_again

        history_moving.connect(take_in_hands)
        history_leaving.connect(delete_hands)
        tournament_changed.connect(plan_again)
        hands_counted.connect(count_grades)
