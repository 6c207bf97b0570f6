"""The least that a front end must do."""

from rollhold import solve
from rollhold.games.rules import Action


def settle(coach):
    """Do all that needs no person, and give the view."""
    referee = coach.referee
    while True:
        if coach.wants_solution:
            coach.use(solve(referee.rules))
        if not coach.view().due or not referee.play(referee.think()):
            return coach.view()


def keys(coach, line):
    """R rolls, H or P stops, ! stops for sure, ? asks for a hint, and a digit picks that die."""
    view = settle(coach)
    for key in line.split():
        if key == "?":
            coach.ask_for_hint()
        elif key.isdigit():
            coach.referee.pick(int(key) - 1)
        else:
            coach.move(Action.of(key == "R"), sure=key == "!")
        view = settle(coach)
    return view


def play_out(coach):
    """People stop from an eighth of the target in Pig, and at 8 points in Sevens."""
    while (view := settle(coach)).winner is None:
        table, seat = coach.referee.table, view.seats[view.player]
        for place in () if table.pair else table.rules.first_pair(table.state):
            coach.referee.pick(place)
        points = table.position.points
        enough = points >= table.rules.target // 8 if table.rules.target_wins else points <= 8
        rolls = seat.roll.allowed and not (seat.stop.allowed and enough)
        assert coach.move(Action.of(rolls), sure=True)
    return view


def helped(coach):
    return [move.helped for move in coach.referee.game.moves]
