"""Sevens in words."""

from collections.abc import Iterator

from rollhold.games.rules import Action, Places, Position, State, Step
from rollhold.games.sevens.reasons import reason, risk
from rollhold.games.words import Words, listed


class SevensWords(Words):
    stop, stops = "pass", "passes"
    points = "Left over"

    def roll_label(self, state: State) -> str:
        return f"Roll {state.dice_left} dice" if state.has_choice else "Roll"

    def turn_so_far(self, position: Position) -> str:
        return f"with {position.points} left over on {position.dice_left} dice"

    def how_to_play(self, seats: int = 2) -> list[str]:
        end = f"The first to reach {self.rules.target} loses."
        if seats > 2:
            end = f"Whoever reaches {self.rules.target} is out, and the last one in wins."
        return [
            f"Keep your score low. {end}",
            "Roll six dice. Set aside one pair that makes 7: a 1 and a 6, a 2 and a 5, "
            "or a 3 and a 4. Dice set aside cost you nothing.",
            "Then pass, and add the dice left over to your score. "
            "Or roll those dice again, and hope for another pair.",
            "A roll with no pair ends your turn, and so does the third roll. "
            "Three pairs make a turn of 0.",
        ]

    def happened(self, step: Step, name: str) -> str:
        before, move, after = step
        if move.is_roll:
            return f"{name} rolled {' '.join(map(str, move.faces))}."
        missed_pair = " left a pair lying," if step.gain > before.points else ""
        took = f"{name}{missed_pair} passed and took {step.gain}"
        if (score := after.scores[step.player]) < self.rules.target:
            return f"{took}."
        return f"{took}, for {score}{', and is out' if after.winner is None else ''}."

    def options(self, state: State, picked: Places) -> str:
        pairs, take = self.rules.pairs(state), f"take {state.points}"
        if ruin := self.ruin(state, state.points):
            take = f"{ruin}, on {state.scores[state.player] + state.points}"
        if not pairs:
            return f"No two dice make 7. Pass, and {take}."
        if picked not in pairs:
            saving = self.rules.stop_points(state, ()) - state.points
            which = f"a partner for the {state.faces[picked[0]]}" if picked else "two that make 7"
            return f"Pick {which}: a pair saves {saving} points."
        aside = f"Set aside: {listed(state.faces[place] for place in picked)}."
        if not state.dice_left:
            return f"{aside} Three pairs! Pass, and {take}."
        return f"{aside} {self.roll_label(state)}, or pass and {take}."

    def tips(self, state: State | None, last: Step | None) -> Iterator[tuple[str, str]]:
        if state is None:
            return
        if not state.faces:
            yield (
                "sevens-start",
                (
                    f"Points are bad here: whoever reaches {self.rules.target} loses. "
                    "Roll, and look for two dice that make 7."
                ),
            )
        elif self.rules.pairs(state):
            yield (
                "sevens-pair",
                (
                    "A pair that makes 7 costs nothing once it is set aside. "
                    "Then take what is left, or roll it again for a lower total."
                ),
            )
        else:
            yield "sevens-stuck", "With no pair, the turn is over and the dice left all count."

    def when_to_stop(self, points: int | None, dice_left: int) -> str:
        advice = "never pass" if points is None else f"pass on {points} or fewer"
        return f"with {dice_left} dice left, {advice}"

    def cure(self, best: Action, situation: str) -> str:
        if best is Action.ROLL:
            return "Roll again unless what is left is very low: another pair often comes."
        return "When what is left is already low, pass: a roll usually makes it worse."

    def risk(self, position: Position) -> str:
        return risk(self.rules, position)

    def reason(self, position: Position, best: Action) -> str:
        return reason(self.rules, position, best)
