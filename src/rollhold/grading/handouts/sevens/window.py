"""Sevens's Step 6: the window. Its captions, layout and wording are the student's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rollhold.grading.handouts.calls import Script
from rollhold.grading.handouts.expectations import Is, Keeps, Provided, Rolls
from rollhold.grading.handouts.handout import Case, Control, Expectation, Requirement, Window
from rollhold.grading.handouts.messages import Sides, numbers_in, quote, wordings
from rollhold.grading.handouts.seen import PASSED, Event, Finding, Outcome, Screen, require
from rollhold.grading.handouts.sevens.model import FIRST_UP, SCORE1, SCORE2
from rollhold.grading.handouts.sevens.numbers import SevensNumbers, passing

ROLL, PASS, NEW_GAME = ("roll1", "roll2"), ("pass1", "pass2"), "newGame"
_WORDS = {
    **{ROLL[player]: f"player {player + 1}'s Roll" for player in (0, 1)},
    **{PASS[player]: f"player {player + 1}'s Pass" for player in (0, 1)},
    NEW_GAME: "New Game",
}


def _screen(event: Event) -> Screen:
    assert event.after.screen
    return event.after.screen


class IsVisible(Expectation):
    def judge(self, event: Event) -> Finding:
        return (
            PASSED
            if _screen(event).is_visible
            else Finding(Outcome.FAILED, "is never made visible")
        )


class ShowsTheDice(Expectation):
    """The window has the game's own dice in it, unless it draws dice in some way of its own."""

    def judge(self, event: Event) -> Finding:
        shown, dice = _screen(event).dice, len(event.after.dice)
        own = sum(place >= 0 for place in shown)
        found = f"it shows {own or 'none'} of them"
        if own < len(shown):
            found += ", as its dice belong to another Sevens object"
        wanted = f"it shows the game's {dice} dice"
        return require(not shown or own == dice, "does not show the game's dice", wanted, found)


class Buttons(Expectation):
    """Afterwards, the controls in `on` are enabled and those in `off` are not."""

    def __init__(self, on: Sequence[str] = (), off: Sequence[str] = ()) -> None:
        self.wanted = dict.fromkeys(on, True) | dict.fromkeys(off, False)

    def judge(self, event: Event) -> Finding:
        enabled = _screen(event).enabled
        for name in (found := [name for name in self.wanted if name in enabled]):
            if enabled[name] != self.wanted[name]:
                wanted, state = (
                    ("disabled", "enabled") if enabled[name] else ("enabled", "disabled")
                )
                fault = f"leaves {_WORDS[name]} {state}"
                return Finding(
                    Outcome.FAILED, fault, f"{_WORDS[name]} is {wanted}", f"it is {state}"
                )
        return PASSED if found else Finding(Outcome.EXCUSED)


class NothingToClick(Expectation):
    """No player's button is enabled once the game is over. The handout does not quite say so."""

    def judge(self, event: Event) -> Finding:
        finding = Buttons(off=(*ROLL, *PASS)).judge(event)
        if finding.outcome is not Outcome.FAILED:
            return finding
        return finding._replace(outcome=Outcome.DOUBTFUL, fault=f"{finding.fault} after the game")


@dataclass(frozen=True)
class ShowsScores(Expectation):
    """The labels show both of the game's scores, and neither under the other player's name."""

    sides: Sides

    def judge(self, event: Event) -> Finding:
        texts = _screen(event).texts
        for side, other in (self.sides.both, self.sides.both[::-1]):
            score = event.after.facts.get(side.score.name)
            if score is not None and not any(
                score in numbers_in(text)
                and (
                    re.search(side.pattern, text, re.I) or not re.search(other.pattern, text, re.I)
                )
                for text in texts
            ):
                labels = quote("\n".join(texts))
                fault, wanted = (
                    f"does not show {side.score.words}",
                    f"a label shows {score}",
                )
                return Finding(Outcome.FAILED, fault, wanted, f"the labels say {labels}")
        return PASSED


@dataclass(frozen=True)
class ShowsNone(Expectation):
    """No label still shows any of these scores."""

    scores: tuple[int, ...]

    def judge(self, event: Event) -> Finding:
        stale = [text for text in _screen(event).texts if set(numbers_in(text)) & set(self.scores)]
        return require(
            not stale,
            "shows an old score",
            "both scores are 0",
            f"a label says {quote(' / '.join(stale))}",
        )


@dataclass(frozen=True)
class PopUp(Expectation):
    """One pop-up names this winner. With no winner, no pop-up names one."""

    sides: Sides
    winner: int | None

    def judge(self, event: Event) -> Finding:
        pop_ups = _screen(event).pop_ups
        text = "\n".join(pop_ups)
        said = f"a pop-up says {quote(text)}"
        if self.winner is None:
            is_early = self.sides.said_to_win(text)
            return require(not is_early, "names a winner too soon", "the game goes on", said)
        if not pop_ups:
            return Finding(Outcome.FAILED, "does not say who won", "a pop-up", "none is shown")
        if len(set(pop_ups)) < len(pop_ups):
            return Finding(Outcome.FAILED, "shows the same pop-up again", "one pop-up", said)
        other = "\n".join(_screen(event.control).pop_ups) if event.control else ""
        return self.sides.judge(self.winner, text, wordings(text), wordings(other))


def window(numbers: SevensNumbers) -> Window:
    """Return the window's controls and requirements.

    A position's route is written with the game's methods, and is played by clicking.
    """
    after, sides, target = numbers.after, numbers.sides, numbers.target
    turn_of = ["", passing(["222222"])]  # in the second, player 1 has 12
    rolled = [after(f"{calls}rollDice 161111") for calls in turn_of]
    scored = after(passing(["222222", "333333"]))
    rolls = [Case(after(turn_of[p]), f"{ROLL[p]} 161111", Rolls(6)) for p in (0, 1)]
    passes = [
        Case(rolled[0], PASS[0], Is(SCORE1, 11), Keeps(SCORE2), Rolls(0)),
        Case(rolled[1], PASS[1], Is(SCORE2, 11), Keeps(SCORE1), Rolls(0)),
    ]
    resets = Case(scored, NEW_GAME, Is(SCORE1, 0), Is(SCORE2, 0))

    lost_by = [numbers.rolls_to(player, target) for player in (0, 1)]

    def last_pass(turns: list[str], *expected: Expectation, control: Case | None = None) -> Case:
        """Return a case for the pass that ends these turns, each of which is one roll."""
        position = after(f"{passing(turns[:-1])}rollDice {turns[-1]}")
        return Case(position, PASS[len(turns[:-1]) % 2], *expected, control=control)

    def names(winner: int, turns: list[str]) -> Case:
        return last_pass(turns, PopUp(sides, winner), control=last_pass(lost_by[winner]))

    def rule(
        at_start: list[Expectation], later: list[Expectation], over: list[Expectation], player: int
    ) -> list[Case]:
        """Return cases that check the buttons at each stage of a player's turn.

        `at_start` is expected before the first roll, `later` after a roll that lets the turn go on,
        and `over` once there is no roll left. A stage with no expectations gets no case.
        """
        roll, calls = ROLL[player], turn_of[player]
        held = f"{calls}rollDice 161111; hold 16"
        moments = [
            (rolled[1 - player], PASS[1 - player], at_start),
            (after(calls), f"{roll} 161111", later),
            (after(held), f"{roll} 2544", later),
            (after(calls), f"{roll} 111111", over),
            (after(f"{held}; rollDice 2544; hold 25"), f"{roll} 34", over),
        ]
        if player == 0:  # after New Game, either player may be the one to start
            fresh = [Provided(Is(FIRST_UP, True)), *at_start] if at_start else []
            moments += [
                (after(), "new", at_start),
                (scored, NEW_GAME, fresh),
                (rolled[1], NEW_GAME, fresh),
            ]
        return [
            Case(position, click, *expected) for position, click, expected in moments if expected
        ]

    def for_both(name: str, points: int, text: str, cases: list[list[Case]]) -> Requirement:
        return Requirement(name, points, text, [case for own in cases for case in own])

    waiting: list[list[Expectation]] = [[Buttons(off=[ROLL[1 - p], PASS[1 - p]])] for p in (0, 1)]
    return Window(
        controls={
            ROLL[0]: Control(_WORDS[ROLL[0]], rolls[0], does="rollDice"),
            PASS[0]: Control(_WORDS[PASS[0]], passes[0], does="passDice"),
            ROLL[1]: Control(_WORDS[ROLL[1]], rolls[1], does="rollDice"),
            PASS[1]: Control(_WORDS[PASS[1]], passes[1], does="passDice"),
            NEW_GAME: Control(_WORDS[NEW_GAME], resets, does="resetGame"),
        },
        sections={
            "Step 6: the window": [
                Requirement(
                    "window-roll",
                    2,
                    "The window shows the dice, and each player has a button that rolls them.",
                    [*rolls, Case(after(), "new", IsVisible(), ShowsTheDice())],
                ),
                Requirement(
                    "window-pass", 2, "Each player has a button that passes the dice.", passes
                ),
                Requirement(
                    "window-scores",
                    2,
                    "The window shows both players' scores.",
                    [
                        Case(after(f"{turn_of[1]}rollDice 333333"), PASS[1], ShowsScores(sides)),
                        Case(rolled[0], PASS[0], ShowsScores(sides)),
                    ],
                ),
                Requirement(
                    "window-new-game",
                    2,
                    "New Game starts the game again, and shows the new scores.",
                    [
                        resets,
                        Case(scored, NEW_GAME, ShowsTheDice(), needs="window-roll"),
                        Case(scored, NEW_GAME, ShowsNone((12, 18))),
                        Case(scored, NEW_GAME, ShowsScores(sides), needs="window-scores"),
                    ],
                ),
                Requirement(
                    "window-winner",
                    2,
                    "When the game is over, one pop-up says who won.",
                    [
                        names(1, lost_by[0]),
                        names(0, lost_by[1]),
                        names(1, numbers.rolls_to(0, target + 3)),
                        names(0, numbers.narrow_win()),
                        *(
                            last_pass(numbers.rolls_to(p, target - 1), PopUp(sides, None))
                            for p in (0, 1)
                        ),
                    ],
                ),
            ],
            "Step 6: the challenge": [
                for_both(
                    "window-waiting",
                    2,
                    "Both of a player's buttons are disabled when it is not that player's turn.",
                    [
                        *(rule(waiting[p], waiting[p], waiting[p], p) for p in (0, 1)),
                        [
                            last_pass(turns, Provided(Is(score, target)), NothingToClick())
                            for turns, score in zip(lost_by, (SCORE1, SCORE2), strict=True)
                        ],
                    ],
                ),
                for_both(
                    "window-start",
                    1,
                    "Only Roll is enabled at the start of a turn.",
                    [rule([Buttons([ROLL[p]], [PASS[p]])], [], [], p) for p in (0, 1)],
                ),
                for_both(
                    "window-over",
                    2,
                    "Only Pass is enabled if the turn is over. Until then, Roll and Pass both are.",
                    [
                        rule([], [Buttons([ROLL[p], PASS[p]])], [Buttons([PASS[p]], [ROLL[p]])], p)
                        for p in (0, 1)
                    ],
                ),
            ],
        },
        as_clicks=_as_clicks,
        for_a_person=(
            "Left for a person: coding style (10 points), the window's title, and the cover page."
        ),
    )


def _as_clicks(route: Script) -> Script:
    """Turn each roll and each pass into a click on the button of whoever is to play."""
    clicks, passes = [], 0
    for call in route:
        buttons = {"rollDice": ROLL, "passDice": PASS}.get(call.name)
        clicks.append(call._replace(name=buttons[passes % 2]) if buttons else call)
        if buttons is PASS:
            passes += 1
    return tuple(clicks)
