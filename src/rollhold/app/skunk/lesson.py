"""The screens that the teacher steps through after a game."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, product
from statistics import fmean

from rollhold.app.skunk import results
from rollhold.app.skunk.messages import Curve, Figures, Odds, RoundChart, Slide, Square, Stop
from rollhold.app.view import Drama
from rollhold.games.dice import FACES, Dice, Faces, random_faces
from rollhold.games.skunk import (
    LETTERS,
    OUTCOMES,
    ROUNDS,
    Game,
    Rolls,
    Round,
    hurts,
    outcome,
    points_of,
    roll_until_it_hurts,
)
from rollhold.games.words import count
from rollhold.solver.skunk import average, best, best_place, play, sit_at
from rollhold.storage.hosted import SkunkState

RULES = {
    "After one roll": sit_at(1),
    "At 10+": sit_at(10),
    "At 20+": sit_at(20),
    "At 30+": sit_at(30),
    "Best place": best,
}
GAMES = 10_000
FAR = 40  # points. Beyond them, a total at which nobody sat would only squeeze the chart
BEST = "“Best” means the highest average total, not the best chance of coming first."
ODDS = Odds(
    safe=sum(ways for each, ways in OUTCOMES.items() if each.dice_left),
    safe_points=sum(ways * each.points for each, ways in OUTCOMES.items()),
    hurt=sum(ways for each, ways in OUTCOMES.items() if not each.dice_left),
    wipe=sum(ways for each, ways in OUTCOMES.items() if each.wipes),
)


def drama_of(rolls: Rolls) -> Drama:
    if any(outcome(faces).wipes for faces in rolls):
        return Drama.DISASTER
    return Drama.LOSS if any(map(hurts, rolls)) else Drama.NONE


def ones_in(faces: Faces) -> str:
    """Name a roll that hurts."""
    return "Two 1s" if outcome(faces).wipes else "A 1"


def _results(state: SkunkState) -> Slide:
    if state.game.players:
        is_late = state.game.players - set(state.game.rounds[0].sat)
        note = "Latecomers count only their own rounds." if is_late else "Your phone has yours."
        return Slide(
            "Our choices, and our luck", f"{note} {BEST}", figures=results.for_class(state)
        )
    rows = [
        [letter, ", ".join(str(stop.points) for stop in _stops_in(each)), _ending_of(each)]
        for letter, each in zip(LETTERS, state.game.rounds, strict=True)
    ]
    note = "Check your bank against these. Who has the highest total?"
    return Slide(
        "Today's rounds", note, figures=Figures(["", "Points after each roll", "End"], rows)
    )


def _the_36_rolls(state: SkunkState) -> Slide:
    came = Counter(faces for game in state.games for each in game.rounds for faces in each.rolls)
    grid = [Square(drama_of((faces,)), came[faces]) for faces in product(FACES, FACES)]
    hurt = sum(times for faces, times in came.items() if hurts(faces))
    note = (
        f"{ODDS.hurt} of the 36 have a 1: that is {ODDS.hurt / 36:.0%}. "
        f"Today {hurt} of our {came.total()} rolls had one: {hurt / came.total():.0%}."
    )
    return Slide("The 36 rolls, and how often each came", note, grid=grid)


def _where_we_sat(state: SkunkState) -> Slide:
    rounds = [_chart_of(state.game, number) for number in range(ROUNDS)]
    bars = "Bars: how many sat at each total." if state.game.players else "Hands up: who sat where?"
    return Slide("Where we sat", f"{bars} Gold: the best place to sit. {BEST}", rounds=rounds)


def _chart_of(game: Game, number: int) -> RoundChart:
    shown = game.rounds[number]
    stops = [stop for stop in _stops_in(shown) if stop.sat or stop.points <= FAR]
    # A class that keeps its scores on paper gets the place for a player who has always sat best.
    banks = {game.banks(p)[number] for p in shown.sat} or {play(best, _dice_of(game))[number]}
    places = sorted({best_place(number, bank) for bank in banks})
    return RoundChart(LETTERS[number], stops, places, _ending_of(shown))


def _stops_in(shown: Round) -> list[Stop]:
    sat = Counter(shown.sat.values())
    safe = (taken for taken, faces in enumerate(shown.rolls, 1) if not hurts(faces))
    return [Stop(points_of(shown.rolls[:taken]), sat[taken]) for taken in safe]


def _ending_of(shown: Round) -> str:
    if shown.missed:
        return "All sat"
    ones = ones_in(shown.rolls[-1])
    standing = sum(1 for rolls in shown.sat.values() if rolls is None)
    return f"{ones}: {standing} stood" if standing else ones


def _one_more_roll(state: SkunkState) -> Slide:
    note = "Move the sliders. Where does a roll risk as much as it gains?"
    return Slide("One more roll?", note, odds=ODDS)


def _rules_today(state: SkunkState) -> Slide:
    game, dice = state.game, _dice_of(state.game)
    rows = [[name, *map(str, play(rule, dice)[1:])] for name, rule in RULES.items()]
    if game.players:
        banks = [
            [game.banks(p)[after] for p in each.sat] for after, each in enumerate(game.rounds, 1)
        ]
        rows.append(["Class average", *(f"{fmean(each):.0f}" if each else "" for each in banks)])
    note = "Each rule's score after each round. Is today's winner the best rule?"
    if early := sum(1 for each in game.rounds if each.missed):
        note += f" We ended {count(early, 'round')} early, so there the computer rolled on."
    return Slide("Simple rules, on today's dice", note, figures=Figures(["Sit", *LETTERS], rows))


def _dice_of(game: Game) -> tuple[Rolls, ...]:
    return tuple(each.rolls + each.missed for each in game.rounds)


def _many_games(state: SkunkState) -> Slide:
    note = f"Each line is an average total so far. The dashes are its exact value. {BEST}"
    return Slide(f"{GAMES:,} games with each rule", note, curves=_curves(state.moment))


@lru_cache(maxsize=1)
def _curves(seed: int) -> list[Curve]:
    """Play many games with each rule, all on the same dice."""
    dice = Dice(random_faces(seed))
    games = [[roll_until_it_hurts(dice) for _ in range(ROUNDS)] for _ in range(GAMES)]
    # The averages are noted at even steps along a log scale, from the tenth game on.
    marks = sorted({round(GAMES ** (step / 120)) for step in range(30, 121)})
    curves = []
    for name, rule in RULES.items():
        sums = list(accumulate(play(rule, game)[-1] for game in games))
        averages = [round(sums[played - 1] / played, 2) for played in marks]
        curves.append(Curve(name, average(rule), marks, averages))
    return curves


SLIDES: list[Callable[[SkunkState], Slide]] = [
    _results,
    _the_36_rolls,
    _where_we_sat,
    _one_more_roll,
    _rules_today,
    _many_games,
]
