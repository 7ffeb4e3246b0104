"""A request to the API to grade hands without keeping them."""

from collections.abc import Iterator
from dataclasses import replace

from apps.hands.forms import FilesForm, by_tournament
from apps.hands.uploads import Upload
from apps.jobs.answers import check_time_limit
from apps.preflop.forms.games import GameForm
from apps.preflop.real_hands import Conditions, turn_link
from apps.preflop.words import rake_text
from apps.review.requests import AskedDecision, ReviewRequest
from apps.review.words import what_is_lacking
from apps.web.fields import PrizesField, StacksField
from pokermath.errors import InputError
from pokermath.histories.facts import Facts, Source
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.headers import facts_in_all
from pokermath.histories.run import Run
from pokermath.histories.turns import table_of, turns_of
from pokermath.preflop.solver.iteration import seconds_to_solve
from pokermath.table.table import Table

_MOST_TO_GRADE = 200  # decisions, in one request to the API


class ReviewForm(FilesForm[ReviewRequest], GameForm[ReviewRequest]):
    usual_tree = "full"

    prizes = PrizesField("Prizes left")
    field = StacksField("Stacks at other tables")

    def build(self) -> ReviewRequest:
        data, upload = self.cleaned_data, self.read_upload()
        rules = self.typed_rules(has_a_line=True)
        conditions = Conditions(data, rules, data["folded_cards"] == "count", int(data["future"]))
        hands = self._hands_to_grade(upload)
        runs = {
            key: Run.of(
                [*own.values()], facts_in_all(own.values()) | upload.summaries.get(key, Facts())
            )
            for key, own in by_tournament(hands).items()
        }
        # The prizes and the later hands are a tournament's, so a cash hand goes without them.
        in_cash = replace(conditions, typed={}, future=0)
        questions = [
            question
            for hand in hands
            for question in self._questions(
                runs[hand.event.room, hand.event.number],
                hand,
                in_cash if hand.event.is_cash else conditions,
            )
        ]
        for run in runs.values() if data["rake"] is None else ():
            if run.facts.rake and run.facts.rake.percent:
                rake = rake_text(run.raked(Table((1, 1))))
                self.note(
                    f"Session {run.first.event.number} was graded with {rake}, as its hands show."
                )
        for (_, number), run in runs.items() if not data["prizes"].values else ():
            if lacking := what_is_lacking(run) if run.facts.entrants else "":
                self.note(f"Tournament {number} was graded in chips. {lacking}")
            elif run.facts.prizes and run.facts.prizes.source == Source.ESTIMATED:
                self.note(f"The prizes of tournament {number} are an estimate.")
        seconds = 0.0
        for game in (each.game for each in questions if each.game):
            self.check_tree(game.table, game.rules)
            seconds += seconds_to_solve(game)
            check_time_limit(seconds, "Send fewer hands at a time.", "text")
        return ReviewRequest(tuple(questions))

    def _hands_to_grade(self, upload: Upload) -> list[Hand]:
        hands, decisions = {}, 0
        for hand in upload.hands():
            if isinstance(hand, Skipped):
                self.note(f"Hand {hand.number} was skipped. {hand.reason}")
            elif hand.hero is None:
                self.note(
                    f"Hand {hand.number} has no hero, so it wasn't graded. Name one with hero."
                )
            elif (key := (hand.event.room, hand.number)) not in hands:
                hands[key] = hand
                decisions += sum(not turn.reason for turn in turns_of(hand, hand.hero))
            if decisions > _MOST_TO_GRADE:
                raise InputError(
                    f"The API grades at most {_MOST_TO_GRADE} decisions at a time. The page takes more.",
                    "text",
                )
        return list(hands.values())

    def _questions(self, run: Run, hand: Hand, conditions: Conditions) -> Iterator[AskedDecision]:
        hero = hand.hero or 0
        for turn in turns_of(hand, hero):
            if turn.reason:
                yield AskedDecision(hand.number, turn.depth, turn.reason)
                continue
            if hand.event.is_cash and self.cleaned_data["rake"] is not None:
                table = self._raked(table_of(hand))
            else:
                table = conditions.table_at(run, hand, self.note)
            game = conditions.game_at(table, turn)
            link = turn_link(run, hand, turn, game, conditions.currency_in(run))
            yield AskedDecision(
                hand.number, turn.depth, "", game, turn.line, hand.players[hero].cards, link
            )
