"""Judges a Pig solution, call by call."""

from rollhold.games.words import count
from rollhold.grading.handouts.calls import NEW, Call
from rollhold.grading.handouts.judge import Event, Judge, Seen
from rollhold.grading.handouts.messages import WinnerNews, announces_win, gives_number, wordings
from rollhold.grading.handouts.pig.readings import RULES, game_ends, turn_ends

PLAYER, COMPUTER = 0, 1
_SCORES = ("getPlayerScore", "getComputerScore")
_WHOSE = ("the player's score", "the computer's score")
_SIDES = {
    "playerRolls": PLAYER,
    "playerHolds": PLAYER,
    "playerTurn": PLAYER,
    "computerTurn": COMPUTER,
}
_PLAIN_ROLLS = {(6, 6), (5, 5), (6, 1)}  # a game of only these meets few faults of single turns


class PigJudge(Judge):
    def __init__(self) -> None:
        super().__init__()
        self._begin()
        self._usual: set[str] = set()
        self._winners = WinnerNews(
            "auto-winner", ("the player", "the computer"), ("you|player|human|user", "computer|cpu")
        )

    def _begin(self) -> None:
        self._scores, self._round, self._side = [0, 0], 0, PLAYER
        self._is_new, self._is_over = True, False
        self._since_winning: str | None = None  # what was printed from the winning roll on

    def check_for(self, call: Call, before: Seen) -> str | None:
        if call.name in (NEW, "restart"):
            return "constructor" if call.name == NEW else "restart"
        if call.name == "autoGame":
            plain = "auto-game" if set(call.rolls) <= _PLAIN_ROLLS else "whole-games"
            return (plain if self._is_new else "auto-reset") if game_ends(call.rolls) else None
        if self._is_over or _SIDES[call.name] != self._side:
            return None
        if call.name == "playerHolds":
            return "print-win" if self._since_winning is not None else "hold-banks"
        if call.name == "playerRolls":
            if 1 in call.faces:
                return "player-wipe" if call.faces == (1, 1) else "roll-one"
            wins = self._scores[PLAYER] + self._round + sum(call.faces) >= RULES.target
            return "print-win" if wins else "roll-adds"
        ends = turn_ends(self._scores[self._side], call.rolls)
        mid_round = self._round or before.values.get("getRoundScore")
        return self._turn_check(ends[-1].why) if ends and not mid_round else None

    def follow(self, event: Event, check: str | None) -> None:
        name, seen = event.call.name, event.after.values
        if check is None or self._was_ignored(event):
            if self._since_winning is not None and name == "playerRolls":
                self._judge_win(event)  # the last chance, for a game that is won by holding
            self._is_over = True  # where the game stands is now anyone's guess
        elif name in (NEW, "restart"):
            self._follow_start(event, check)
        elif name == "autoGame":
            self._follow_game(event, check)
        elif name == "playerRolls":
            self._follow_roll(event)
        elif name == "playerHolds":
            self._follow_hold(event)
        else:
            self._follow_turn(event)
        self._is_new = name in (NEW, "restart")
        self._scores = [seen.get(_SCORES[side], self._scores[side]) for side in (PLAYER, COMPUTER)]
        self._judge_won(event)
        self._is_over |= max(self._scores) >= RULES.target or bool(seen.get("playerWon"))
        if self._since_winning is None:
            self._usual |= wordings(event.printed)

    def _was_ignored(self, event: Event) -> bool:
        """A game may refuse a call that it takes to be out of turn, or a hold before any roll."""
        name, before = event.call.name, event.before.values
        if name not in _SIDES or event.rolled or event.after.values != before:
            return False
        thinks_otherwise = before.get("isPlayerTurn") is (self._side == COMPUTER)
        return thinks_otherwise or (
            name == "playerHolds" and not self._round and "isPlayerTurn" in before
        )

    def _follow_start(self, event: Event, check: str) -> None:
        self._begin()
        self._expect_scores(check, event, [0], [0])
        self._expect_round(check, event, 0)
        made = event.after.dice_made - event.before.dice_made
        if event.call.name == NEW:
            self.require("two-dice", made >= 2, f"it should make 2 dice, and made {made}")
            self.require("welcome", event.printed.strip(), "it printed nothing")
        else:
            self.require("same-dice", not made, f"it made {made} new dice")
        self._expect_turn("turn-start" if event.call.name == NEW else "turn-restart", event)

    def _follow_roll(self, event: Event) -> None:
        rolled = f"each die should be rolled once, and {count(len(event.rolled), 'roll')} fell on "
        rolled += count(len(set(event.rolled)), "die", "dice")
        if not self.require("roll-both", len(event.rolled) == len(set(event.rolled)) == 2, rolled):
            self._is_over = True
            return
        outcome, (mine, theirs) = RULES.outcome(event.call.faces), self._scores
        rounds = [outcome.points_after(points) for points in self._rounds_before(event)]
        self._round = rounds[0]
        if not outcome.dice_left:
            self._side = COMPUTER
            self._expect_round("roll-one", event, 0)
            check = "player-wipe" if outcome.wipes else "player-rolls"
            kept = self._expect_scores(check, event, [0 if outcome.wipes else mine], [theirs])
            if kept and mine and not outcome.wipes:
                self.findings.append(
                    gives_number("print-lost", _WHOSE[PLAYER], event.printed, mine)
                )
        elif mine + max(rounds) >= RULES.target:  # it may win at once, or wait for a hold
            self._expect_scores(
                "player-rolls", event, [mine, *(mine + r for r in rounds)], [theirs]
            )
            self._since_winning = (self._since_winning or "") + event.printed
            if event.after.values.get(_SCORES[PLAYER], 0) >= RULES.target:
                self._judge_win(None)
            return
        else:
            self._expect_round("roll-adds", event, *rounds)
            self._expect_scores("player-rolls", event, [mine], [theirs])
            self.confirm("get-round", event.after.values.get("getRoundScore"), self._round)
            self.findings.append(
                gives_number("print-round", "the round score", event.printed, *rounds)
            )
        self._expect_turn("turn-player", event)

    def _follow_hold(self, event: Event) -> None:
        mine, theirs = self._scores
        banked = [mine + points for points in self._rounds_before(event)]
        self._scores[PLAYER], self._round, self._side = banked[0], 0, COMPUTER
        self._expect_scores("hold-banks", event, banked, [theirs])
        self.confirm("get-player", event.after.values.get(_SCORES[PLAYER]), banked[0])
        if self._since_winning is not None:
            self._since_winning += event.printed
            return
        self._expect_round("hold-resets", event, 0)
        self._expect_turn("turn-player", event)
        if banked[0]:
            self.findings.append(gives_number("print-hold", _WHOSE[PLAYER], event.printed, *banked))

    def _follow_turn(self, event: Event) -> None:
        side, rolls = self._side, event.call.rolls
        ends = turn_ends(self._scores[side], rolls)
        end = next((end for end in ends if 2 * end.rolls == len(event.rolled)), None)
        check = self._turn_check(end.why if end else "twenty")  # if not, it stopped too soon
        allowed = [[score] for score in self._scores]
        allowed[side] = [(end or ends[0]).score]
        sound = self._expect_scores(check, event, *allowed)
        too_few = (
            f"it should make {count(ends[0].rolls, 'roll')}, and made {len(event.rolled) / 2:g}"
        )
        self.require(check, end, too_few)
        self._scores[side], self._side = allowed[side][0], 1 - side
        if not (end and sound):
            return
        self.confirm(
            ("get-player", "get-computer")[side], event.after.values.get(_SCORES[side]), end.score
        )
        if end.why == "wins":
            return
        self._expect_round(("player-turn", "computer-resets")[side], event, 0)
        self._expect_turn(("turn-player", "turn-computer")[side], event)
        if end.score:
            check = ("print-turn", "print-computer")[side]
            self.findings.append(gives_number(check, _WHOSE[side], event.ending, end.score))

    def _follow_game(self, event: Event, check: str) -> None:
        self._is_over, self._round, ends = True, 0, game_ends(event.call.rolls)
        fitting = [end for end in ends if 2 * end.rolls == len(event.rolled)]
        end = (fitting or ends)[0]
        scores = tuple(event.after.values.get(getter) for getter in _SCORES)
        kept = None in scores or scores == (0, 0) or scores in [each.scores for each in fitting]
        fault = (
            f"the game should end at {end.scores[0]} to {end.scores[1]} after {end.rolls} rolls, "
        )
        fault += f"and ended at {scores[0]} to {scores[1]} after {len(event.rolled) // 2}"
        if self.require(check, fitting and kept, fault) and check != "whole-games":
            self.findings.append(self._winners.judge(event, 1 - end.turns % 2))
            turns = end.turns, (end.turns + 1) // 2  # both sides' together, or rounds
            self.findings.append(
                gives_number("auto-turns", "the number of turns", event.ending, *turns)
            )

    def _judge_win(self, last: Event | None) -> None:
        printed = (self._since_winning or "") + (last.printed if last else "")
        self.findings.append(announces_win("print-win", printed, self._usual))
        self._since_winning = None

    def _judge_won(self, event: Event) -> None:
        seen = event.after.values
        for side, name in enumerate(("player", "computer")):
            score, won = seen.get(_SCORES[side]), seen.get(f"{name}Won")
            if score is None or won is None:
                continue
            has_won = score >= RULES.target
            could = score + max(self._round, seen.get("getRoundScore", 0)) >= RULES.target
            if has_won or (won and not could):  # so that it passes only once it has seen a win
                self.expect(f"{name}-won", f"at {score}, {name}Won", won, has_won)

    def _turn_check(self, why: str) -> str:
        if self._side == COMPUTER:
            return f"computer-{why}"
        return "player-turn-wipe" if why == "wipe" else "player-turn"

    def _rounds_before(self, event: Event) -> list[int]:
        """By the rules, and by the game's own account. They differ only after another fault."""
        return [self._round, event.before.values.get("getRoundScore", self._round)]

    def _expect_scores(self, check: str, event: Event, *allowed: list[int]) -> bool:
        seen = event.after.values
        return all(
            self.expect(check, _WHOSE[side], seen.get(_SCORES[side]), *allowed[side])
            for side in (PLAYER, COMPUTER)
        )

    def _expect_round(self, check: str, event: Event, *allowed: int) -> None:
        self.expect(check, "the round score", event.after.values.get("getRoundScore"), *allowed)

    def _expect_turn(self, check: str, event: Event) -> None:
        got, name = event.after.values.get("isPlayerTurn"), event.call.name
        if name in _SIDES and event.before.values.get("isPlayerTurn") is (_SIDES[name] == COMPUTER):
            return  # it was wrong before this call
        self.expect(check, "isPlayerTurn", got, self._side == PLAYER)
