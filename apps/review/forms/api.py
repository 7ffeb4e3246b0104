"""A request to the API to grade hands without keeping them."""

from dataclasses import replace

from apps.hands.forms import FilesForm, by_tournament
from apps.hands.uploads import Upload
from apps.jobs.answers import check_time_limit
from apps.preflop.forms.games import GameForm
from apps.preflop.real_hands import Conditions, turn_link
from apps.preflop.words import rake_text
from apps.review.requests import AskedHand, ReviewRequest
from apps.review.words import what_is_lacking
from apps.review.work import seconds_for
from apps.web.fields import PrizesField, StacksField
from pokermath.errors import InputError
from pokermath.histories.facts import Facts, Source
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.headers import facts_in_all
from pokermath.histories.played import PlayedHand, table_of
from pokermath.histories.run import Run
from pokermath.histories.turns import turns_of
from pokermath.preflop.tree.rules import TREES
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
        asked = [
            self._asked(
                runs[hand.event.room, hand.event.number],
                hand,
                in_cash if hand.event.is_cash else conditions,
            )
            for hand in hands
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
        for each in (hand.asked for hand in asked):
            # The usual tree always fits, and growing one to find out takes a while.
            for turn in turns_of(each.played) if rules != TREES["full"] else ():
                if turn.line:
                    self.check_tree(each.played.table, each.game_at(turn).rules)
            seconds += seconds_for(each)
            check_time_limit(seconds, "Send fewer hands at a time.", "text")
        return ReviewRequest(tuple(asked))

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
                decisions += sum(not turn.reason for turn in turns_of(PlayedHand.of(hand)))
            if decisions > _MOST_TO_GRADE:
                raise InputError(
                    f"The API grades at most {_MOST_TO_GRADE} preflop decisions at a time. "
                    "The page takes more.",
                    "text",
                )
        return list(hands.values())

    def _asked(self, run: Run, hand: Hand, conditions: Conditions) -> AskedHand:
        if hand.event.is_cash and self.cleaned_data["rake"] is not None:
            table = self._raked(table_of(hand))
        else:
            table = conditions.table_at(run, hand, self.note)
        asked, currency = conditions.asked(hand, table), conditions.currency_in(run)
        links = (
            turn_link(run, hand, asked, turn, currency) if turn.line else ""
            for turn in turns_of(asked.played)
        )
        return AskedHand(hand.number, asked, currency, tuple(links))
