"""The screens that the teacher steps through after a game."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, product
from statistics import fmean

from rollhold.app.skunk import results
from rollhold.app.skunk.messages import Curve, Figures, Odds, RoundChart, Slide, Square, Stop
from rollhold.app.view import Drama
from rollhold.games.dice import FACES, Dice, random_faces
from rollhold.games.skunk import (
    LETTERS,
    OUTCOMES,
    ROUNDS,
    Game,
    Rolls,
    hurts,
    outcome,
    points_of,
    roll_until_it_hurts,
)
from rollhold.games.words import count
from rollhold.solver.skunk import SURELY_SIT, average, best, best_place, play, sit_at
from rollhold.storage.hosted import SkunkState

RULES = {
    "After one roll": sit_at(1),
    "At 10": sit_at(10),
    "At 20": sit_at(20),
    "At 30": sit_at(30),
    "Best place": best,
}
GAMES = 10_000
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


def _results(state: SkunkState) -> Slide:
    if state.game.players:
        note = f"Your phone has your own figures. {BEST}"
        return Slide("Our choices, and our luck", note, figures=results.for_class(state))
    rows = [
        [letter, " · ".join(f"{one} {two}" for one, two in each.rolls)]
        for letter, each in zip(LETTERS, state.game.rounds, strict=True)
    ]
    note = "Add up your five rounds. Who has the highest total?"
    return Slide("Today's rolls", note, figures=Figures(["Round", "Rolls"], rows))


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
    note = f"Bars: how many sat with those points. Gold: the best place for our banks. {BEST}"
    return Slide("Where we sat", note, rounds=rounds)


def _chart_of(game: Game, number: int) -> RoundChart:
    shown = game.rounds[number]
    sat = Counter(shown.sat.values())
    stops = [
        Stop(points_of(shown.rolls[:taken]), sat[taken])
        for taken, faces in enumerate(shown.rolls, 1)
        if not hurts(faces)
    ]
    stops = [stop for stop in stops if stop.sat or stop.points <= SURELY_SIT]  # to leave room
    # A class that keeps its scores on paper gets the place for a player who has always sat best.
    banks = {game.banks(p)[number] for p in shown.sat} or {play(best, _dice_of(game))[number]}
    places = sorted({best_place(number, bank) for bank in banks})
    ending = "Two 1s" if outcome(shown.rolls[-1]).wipes else "A 1"
    ending += f" caught {sat[None]}" if sat[None] else ""
    ending = "All sat" if shown.missed else ending
    return RoundChart(LETTERS[number], stops, places, ending)


def _one_more_roll(state: SkunkState) -> Slide:
    note = "Move the sliders. Where does a roll risk as much as it gains?"
    return Slide("One more roll?", note, odds=ODDS)


def _rules_today(state: SkunkState) -> Slide:
    game, dice = state.game, _dice_of(state.game)
    rows = [[name, *map(str, play(rule, dice)[1:])] for name, rule in RULES.items()]
    if banks := [game.banks(player)[1:] for player in game.players]:
        rows.append(["Class average", *(f"{fmean(each):.0f}" for each in zip(*banks, strict=True))])
    note = "Each rule's score after each round. Is today's winner the best rule?"
    if early := sum(1 for each in game.rounds if each.missed):
        note += f" We ended {count(early, 'round')} early, so there the computer rolled on."
    return Slide("Simple rules, on today's dice", note, figures=Figures(["Sit", *LETTERS], rows))


def _dice_of(game: Game) -> tuple[Rolls, ...]:
    return tuple(each.rolls + each.missed for each in game.rounds)


def _many_games(state: SkunkState) -> Slide:
    return Slide(f"{GAMES:,} games with each rule", BEST, curves=_curves(state.moment))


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
