"""Pig in words."""

from collections.abc import Iterator

from rollhold.games.pig.reasons import reason, risk
from rollhold.games.pig.rules import BIG_ONES
from rollhold.games.rules import Action, Places, Position, State, Step
from rollhold.games.words import Words, count, listed

_ROLL_MORE = {
    "": "Keep rolling for longer: a small round is worth risking.",
    "behind": "Small rounds will not catch up. The further behind, the longer you roll.",
    "finish": "Near the end, holding gives the other side a turn to win in.",
}
_HOLD_MORE = {
    "": "Hold sooner: a big round is more than one roll can add.",
    "ahead": "A lead is worth keeping. The further ahead, the sooner you hold.",
    "finish": "It is too soon to roll for the win: a good round is still worth holding.",
}
_BRIEFS = {
    "two-dice": "two 1s wipe your score",
    "one-die": "gentler, your score is safe",
    "big": "doubles count twice",
}
_ROLLS = {
    "two-dice": "Roll two dice, and their sum goes into your round.",
    "one-die": "Roll the die, and its face goes into your round.",
    "big": "Roll two dice, and their sum goes into your round. "
    f"Doubles count twice, and two 1s count {BIG_ONES}.",
}
_RISKS = {
    "two-dice": "A single 1 loses the round and ends your turn. Two 1s lose your whole score too.",
    "one-die": "A 1 loses the round and ends your turn. Your score is safe.",
    "big": "A single 1 loses the round and ends your turn. Your score is safe.",
}


class PigWords(Words):
    stop, stops = "hold", "holds"
    points = "Round"

    def turn_so_far(self, position: Position) -> str:
        return f"with {position.points} in the round"

    def variant_in_brief(self) -> str:
        return _BRIEFS[str(self.rules.variant)]

    def how_to_play(self, seats: int = 2) -> list[str]:
        variant = str(self.rules.variant)
        return [
            f"Be the first to reach {self.rules.target}.",
            _ROLLS[variant],
            "Roll as often as you dare. Hold to add the round to your score and end your turn.",
            _RISKS[variant],
            "You win as soon as your score and your round together reach the target.",
        ]

    def happened(self, step: Step, name: str) -> str:
        before, move, after = step
        if not move.is_roll:
            return f"{name} held, and banked {step.gain}."
        rolled = f"{name} rolled {listed(move.faces)}"
        if not step.ends_turn:
            return f"{rolled}: {after.points} in the round."
        if after.winner is not None:
            return f"{rolled}, and reached {after.scores[step.player]}."
        if step.gain < 0:
            return f"{rolled}. Two 1s: the round and the whole score of {-step.gain} are lost."
        if before.points:
            return f"{rolled}. A 1 loses the round's {count(before.points, 'point')}."
        return f"{rolled}. A 1 ends the turn with nothing."

    def options(self, state: State, picked: Places) -> str:
        return f"Roll again, or hold and bank {state.points}."

    def tips(self, state: State | None, last: Step | None) -> Iterator[tuple[str, str]]:
        variant = str(self.rules.variant)
        if last and last.loses_round:
            yield "pig-lost", f"{_RISKS[variant]} Hold before a 1 comes, and you keep the round."
        if state and state.faces:
            yield "pig-choice", "The round is yours only once you hold. Roll a 1 and it is gone."
        elif state:
            yield "pig-start", f"Race to {self.rules.target}. {_ROLLS[variant]} Beware of 1s."

    def when_to_stop(self, points: int | None, dice_left: int) -> str:
        return "never hold, and roll for the win" if points is None else f"hold at {points}"

    def cure(self, best: Action, situation: str) -> str:
        cures = _ROLL_MORE if best is Action.ROLL else _HOLD_MORE
        return cures.get(situation, cures[""])

    def risk(self, position: Position) -> str:
        return risk(self.rules, position)

    def reason(self, position: Position, best: Action) -> str:
        return reason(self.rules, position, best)
