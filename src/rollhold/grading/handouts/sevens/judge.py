"""Judges a Sevens solution, call by call."""

import re
from collections.abc import Iterable

from rollhold.games.sevens.rules import PAIR, pairs_among
from rollhold.games.words import count
from rollhold.grading.handouts.calls import HOLD, NEW, Call
from rollhold.grading.handouts.judge import Event, Finding, Judge, Seen
from rollhold.grading.handouts.messages import WinnerNews, quote
from rollhold.grading.handouts.sevens.auto_game import (
    RULES,
    expected_game,
    prints_each_score,
    roll_not_shown,
)

MAX_ROLLS = 3
_SCORES = ("getScore1", "getScore2")
_WHOSE = ("player 1's score", "player 2's score")


def _held(seen: Seen) -> set[int]:
    return {place for place, die in enumerate(seen.dice) if die.held}


def _total(seen: Seen, places: Iterable[int]) -> int:
    return sum(seen.dice[place].face for place in places)


class SevensJudge(Judge):
    def __init__(self) -> None:
        super().__init__()
        self._scores, self._player = [0, 0], 0
        self._begin_turn("roll-unheld")
        names = ("player 1", "player 2")
        self._winners = WinnerNews("auto-winner", names, ("player ?(?:1|one)", "player ?(?:2|two)"))

    def _begin_turn(self, check: str) -> None:
        self._rolls, self._aside = 0, set[int]()
        self._is_over: bool | None = False  # None where the handout leaves it open
        self._next_roll = check  # what is at fault if the next valid roll is not made

    def check_for(self, call: Call, before: Seen) -> str | None:
        if call.name in (NEW, "resetGame"):
            return "constructor" if call.name == NEW else "reset-game"
        if call.name == HOLD or max(self._scores) >= RULES.target or before.values.get("gameOver"):
            return None
        if call.name == "autoGame":
            game = expected_game(call.rolls)
            if not game or self._rolls or any(self._scores):
                return None
            return "auto-game" if len(game.rolls) == len(game.totals) else "auto-hold"
        if call.name == "passDice":
            return "pass-score" if self._rolls else None
        if self._is_over is None or len(call.faces) < RULES.dice - len(_held(before)):
            return None
        return self._refusal(before) or self._next_roll

    def _refusal(self, before: Seen) -> str | None:
        """The check that says why a roll must be refused now, if it must."""
        if self._is_over:
            return "three-rolls" if self._rolls == MAX_ROLLS else "no-pair"
        if len(_held(before)) != 2 * self._rolls:
            return "num-held"
        return None if _total(before, _held(before)) == PAIR * self._rolls else "valid-hand"

    def follow(self, event: Event, check: str | None) -> None:
        name, seen = event.call.name, event.after.values
        if check is None:
            self._is_over = self._is_over if name == HOLD else None
        elif name in (NEW, "resetGame"):
            self._follow_start(event, check)
        elif name == "autoGame":
            self._follow_game(event, check)
        elif name == "passDice":
            self._follow_pass(event)
        elif self._refusal(event.before):
            self._follow_refusal(event, check)
        else:
            self._follow_roll(event, check)
        if check and name != "autoGame":
            words = re.search(r"[^\W\d]", event.printed)  # showDice prints none
            self.require("silent", not words, f"it printed {quote(event.printed)}")
        self._scores = [seen.get(_SCORES[player], self._scores[player]) for player in (0, 1)]
        if name in ("resetGame", "passDice") and "isPlayer1turn" in seen:
            self._player = 0 if seen["isPlayer1turn"] else 1
        ended = max(self._scores) >= RULES.target
        if set(_SCORES) <= set(seen) and (ended or seen.get("gameOver")):
            self.expect(
                "game-over",
                "at {} to {}, gameOver".format(*self._scores),
                seen.get("gameOver"),
                ended,
            )

    def _follow_start(self, event: Event, check: str) -> None:
        seen, self._scores, self._player = event.after.values, [0, 0], 0
        self._begin_turn("roll-unheld" if event.call.name == NEW else check)
        self._expect_scores(check, event, [0, 0])
        self.expect(check, "turnOver", seen.get("turnOver"), False)
        if event.call.name != NEW:
            self._expect_reset(check, event)
            return
        made = event.after.dice_made
        if self.require(check, made >= RULES.dice, f"it should make 6 dice, and made {made}"):
            self._expect_dice("blank", "blank", [die.blank for die in event.after.dice])
        self.expect(check, "isPlayer1turn", seen.get("isPlayer1turn"), True)

    def _follow_refusal(self, event: Event, check: str) -> None:
        fault = f"no dice should roll, and {len(event.rolled)} did"
        refused = self.require(check, not event.rolled, fault)
        if self._is_over and refused:
            return
        # The handout's rollDice looks for a pair even after a refusal, and may end the turn.
        free = set(range(RULES.dice)) - _held(event.before)
        pairs = pairs_among(tuple(die.face for die in event.before.dice), sorted(free))
        self._is_over = False if refused and pairs and self._rolls else None
        self._next_roll = "refused-roll"

    def _follow_roll(self, event: Event, check: str) -> None:
        held, seen = _held(event.before), event.after.values
        free = sorted(set(range(RULES.dice)) - held)
        if not event.rolled and self._rolls and check == "roll-unheld":
            check = "valid-hand"
        fault = (
            f"the {len(free)} dice not held should roll once each, "
            f"and it made {count(len(event.rolled), 'roll')}"
        )
        fault += f" of {count(len(set(event.rolled)), 'die', 'dice')}" if event.rolled else ""
        if not self.require(check, sorted(event.rolled) == free, fault):
            self._is_over = None
            return
        self._expect_scores("roll-unheld", event, self._scores)
        self.require("roll-unheld", _held(event.after) == held, "it changed which dice are held")
        self._rolls, self._aside = self._rolls + 1, held
        self._next_roll = check if check == "refused-roll" else "roll-unheld"
        has_pair = bool(RULES.outcome(event.call.faces[: len(free)]).pair_points)
        self._is_over = self._rolls == MAX_ROLLS or not has_pair
        frozen = [die.frozen for die in event.after.dice]
        newly_frozen = any(frozen[at] and not event.before.dice[at].frozen for at in free)
        if self._rolls == MAX_ROLLS:
            sound = self.expect("turn-over", "turnOver", seen.get("turnOver"), True)
        elif has_pair:
            check = check if check == "refused-roll" else "finds-pair"
            sound = self.expect(check, "turnOver", seen.get("turnOver"), False)
            sound &= self.require(check, not newly_frozen, "it froze the dice")
        else:
            sound = self.expect("no-pair", "turnOver", seen.get("turnOver"), True)
            self._expect_dice("freeze-dice", "frozen", frozen)
        if not sound and self._rolls < MAX_ROLLS:
            self._is_over = None

    def _follow_pass(self, event: Event) -> None:
        before, seen, player = event.before, event.after.values, self._player
        all_free = _total(before, set(range(RULES.dice)) - _held(before))
        new = sorted(_held(before) - self._aside)
        has_pair = pairs_among(tuple(die.face for die in before.dice), new)
        only_a_pair = all_free + _total(before, new) - (PAIR if has_pair else 0)
        mine, other = self._scores[player], self._scores[1 - player]
        right_side = self.expect(
            "pass-score", _WHOSE[1 - player], seen.get(_SCORES[1 - player]), other
        )
        if right_side:
            check = "pass-score" if all_free and seen.get(_SCORES[player]) == mine else "dice-total"
            self.expect(
                check,
                _WHOSE[player],
                seen.get(_SCORES[player]),
                mine + all_free,
                mine + only_a_pair,
            )
        self._scores[player], self._player = mine + all_free, 1 - player
        self.confirm(f"get-score{player + 1}", seen.get(_SCORES[player]), mine + all_free)
        self._begin_turn("pass-rolls")
        if seen.get(_SCORES[player], mine + all_free) >= RULES.target:
            return  # after the end, anything goes
        self.expect("pass-switch", "isPlayer1turn", seen.get("isPlayer1turn"), player == 1)
        if seen.get("isPlayer1turn") is (player == 1):
            self.findings.append(Finding("player1-turn"))
        self._expect_reset("reset-dice", event)
        if not self.expect("pass-rolls", "turnOver", seen.get("turnOver"), False):
            self._is_over = None

    def _follow_game(self, event: Event, check: str) -> None:
        game, self._is_over = expected_game(event.call.rolls), None
        assert game
        scores = tuple(event.after.values.get(getter) for getter in _SCORES)
        # Either player may start, and the scores may be reset afterwards.
        swapped = scores == game.scores[::-1] or (scores != game.scores and self._player == 1)
        final = game.scores[::-1] if swapped else game.scores
        dice = sum(map(len, game.rolls))
        fault = f"the game should end at {final[0]} to {final[1]} after {dice} dice, "
        fault += f"and ended at {scores[0]} to {scores[1]} after {len(event.rolled)}"
        kept = None in scores or scores in (final, (0, 0))
        if not self.require(check, len(event.rolled) == dice and kept, fault):
            return
        self.findings.append(self._winners.judge(event, int(final[0] > final[1])))
        lacking = f"some turn's score is missing from {quote(event.printed)}"
        self.require("auto-scores", prints_each_score(game, event.printed), lacking)
        roll = roll_not_shown(game, event.printed)
        stars = count(RULES.dice - len(roll or ()), "asterisk")
        self.require(
            "show-dice",
            not roll,
            f"no line shows the roll {' '.join(map(str, roll or ()))} with {stars}",
        )

    def _expect_scores(self, check: str, event: Event, scores: list[int]) -> None:
        for player, score in enumerate(scores):
            self.expect(check, _WHOSE[player], event.after.values.get(_SCORES[player]), score)

    def _expect_reset(self, check: str, event: Event) -> None:
        dice = event.after.dice
        self._expect_dice(check, "unselected", [not die.held for die in dice])
        self._expect_dice(check, "unfrozen", [not die.frozen for die in dice])
        self._expect_dice(check, "blank", [die.blank for die in dice])

    def _expect_dice(self, check: str, state: str, are: list[bool]) -> None:
        wrong = are.index(False) + 1 if False in are else 0
        self.require(check, not wrong, f"every die should be {state}, and die {wrong} is not")
