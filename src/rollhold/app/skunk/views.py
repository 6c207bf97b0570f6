"""Works out what the projector and each phone show, from one state of the table."""

from operator import countOf

from rollhold.app.skunk import lesson, results
from rollhold.app.skunk.messages import Board, Leader, Me, Projector, Step
from rollhold.app.skunk.table import steps_in
from rollhold.games.skunk import ROUNDS, Game, outcome, places, points_of
from rollhold.games.words import count, listed
from rollhold.play.names import shorten
from rollhold.storage.hosted import Pupil, SkunkState

MOST_LEADERS = 3  # places


class SkunkView:
    """Everything that is shown of one state. `phones` and `claims` go by the guests' ids."""

    def __init__(self, state: SkunkState) -> None:
        self.state = state
        self._scores, self._standing = state.game.scores(), state.game.standing
        self._places = places(self._scores)
        self.board = _board(state)
        self.phones = {pupil.guest: self._me(pupil) for pupil in state.pupils}
        self.claims = {pupil.claimant: pupil.name for pupil in state.pupils if pupil.claimant}
        self.projector = self._projector()

    def _me(self, pupil: Pupil) -> Me:
        state, player = self.state, pupil.number
        place = self._places.get(player)
        return Me(
            name=pupil.name,
            score=self._scores.get(player, 0),
            place=self._in_words(place) if place else "",
            is_standing=player in self._standing,
            is_seated=state.game.in_round and bool(state.game.rounds[-1].sat.get(player)),
            status=_status(state.game, player),
            verdict=results.for_pupil(state, player) if state.slide and place else None,
        )

    def _in_words(self, place: int) -> str:
        is_tied = countOf(self._places.values(), place) > 1
        return f"{'Joint ' if is_tied else ''}{_ordinal(place)} of {len(self._places)}"

    def _projector(self) -> Projector:
        state, steps = self.state, steps_in(self.state)
        heading, crowd = self._crowd()
        prompt = "Throw the dice, and enter them." if state.count == 0 else "Enter the dice again."
        return Projector(
            names=[pupil.name for pupil in state.pupils],
            heading=heading,
            crowd=[pupil.name for pupil in state.pupils if pupil.number in crowd],
            leaders=self._leaders(),
            claims=list(self.claims.values()),
            steps=steps,
            main_step=steps[0] if steps[0] in (Step.ROLL, Step.END_ROUND, Step.NEXT) else None,
            real_dice=state.real_dice,
            dice_prompt=prompt if state.wants_dice else "",
            slide=lesson.SLIDES[state.slide - 1](state) if state.slide else None,
            csv=results.as_csv(state) if state.slide and state.pupils else "",
        )

    def _crowd(self) -> tuple[str, set[int]]:
        """Choose whose names the projector shows, and a heading for them."""
        game, everyone = self.state.game, {pupil.number for pupil in self.state.pupils}
        if game.rounds and not game.rounds[-1].sat:
            return _for_paper(game), set()
        if game.is_over:
            winners = {player for player, place in self._places.items() if place == 1}
            best = max(self._scores.values())
            if len(winners) == len(self._scores) > 1:
                return f"Everyone ties, with {best}", winners
            return f"The {'winners' if len(winners) > 1 else 'winner'}, with {best}", winners
        if game.in_round:
            heading = f"{len(self._standing)} still standing"
            return heading if self._standing else "Everyone is seated.", self._standing
        if game.rounds:
            return f"Stand up for round {len(game.rounds) + 1} of {ROUNDS}!", everyone
        if not everyone:
            return "Scan the code to join, or keep your score on paper.", set()
        return f"{count(len(everyone), 'player')} so far", everyone

    def _leaders(self) -> list[Leader]:
        """List the best places. Those after the first must leave half of the class unnamed."""
        leaders: list[Leader] = []
        named = 0
        for place in sorted(set(self._places.values()))[:-1][:MOST_LEADERS]:  # never the last
            pupils = [each for each in self.state.pupils if self._places.get(each.number) == place]
            named += len(pupils)
            if leaders and named > len(self._places) / 2:
                break
            names = [shorten(each.name, 13) for each in pupils[:2]]
            names += [f"{len(pupils) - 2} more"] if pupils[2:] else []
            leaders.append(Leader(place, listed(names), self._scores[pupils[0].number]))
        return leaders


def _board(state: SkunkState) -> Board:
    game = state.game
    rolls = game.rounds[-1].rolls if game.rounds else ()
    seconds = 0 if state.wants_dice else state.count
    return Board(
        at=state.moment,
        rounds=len(game.rounds),
        faces=rolls[-1] if rolls else (),
        points=points_of(rolls),
        drama=lesson.drama_of(rolls[-1:]),
        line=_line(game, seconds),
        count=seconds,
        is_over=game.is_over,
    )


def _line(game: Game, seconds: int | None) -> str:
    """Say what is happening, or what has just happened. `seconds` is the board's count."""
    if game.in_round:
        points = points_of(game.rounds[-1].rolls)
        return "The choices are closed." if seconds == 0 else f"{points} points this round"
    if seconds is not None or not game.rounds:
        return "Stand for the first roll."
    last, ending = game.rounds[-1], f"The {'game' if game.is_over else 'round'} is over."
    if last.missed:
        return f"All sat. {ending}"
    return f"{lesson.ones_in(last.rolls[-1])}! {ending}"


def _for_paper(game: Game) -> str:
    """Tell a class with no phones what to write down."""
    last = game.rounds[-1]
    if game.in_round or last.missed:
        return "When you sit, add the round's points to your bank."
    if outcome(last.rolls[-1]).wipes:
        return "Still standing? Your bank goes back to 0."
    return "Still standing? You add nothing this round."


def _status(game: Game, player: int) -> str:
    """Say what has become of a player in the latest round, and what they should do next."""
    last = game.rounds[-1] if game.rounds else None
    if not last or player not in last.sat:
        if len(game.rounds) == ROUNDS:
            return "You are in, for the next game."
        return "You are in, from the next round." if game.in_round else "You are in.\nStand up!"
    if player in game.standing:
        return "You are standing."
    rolls = last.rolls_for(player)
    if last.sat[player]:
        news = f"You banked {points_of(rolls)}."
    elif outcome(rolls[-1]).wipes:
        news = "You lost your whole score."
    else:
        news = f"You lost {points_of(rolls[:-1])} points." if rolls[1:] else "Nobody scored."
    if game.in_round:
        return f"Seated.\n{news}"
    return news if game.is_over else f"{news}\nStand up for round {len(game.rounds) + 1}!"


def _ordinal(number: int) -> str:
    if 11 <= number % 100 <= 13:
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
