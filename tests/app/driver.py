"""The least that a front end must do."""

from rollhold.games.rules import Action
from rollhold.solver import solve


def settle(referee):
    """Do all that needs no person, and give the view."""
    while True:
        if referee.wants_solution:
            referee.use(solve(referee.rules))
        if not referee.view().due or not referee.play(referee.think()):
            return referee.view()


def keys(referee, line):
    """R rolls, H or P stops, ! stops for sure, ? asks for a hint, and a digit picks that die."""
    settle(referee)
    for key in line.split():
        if key == "?":
            referee.ask_for_hint()
        elif key.isdigit():
            referee.pick(int(key) - 1)
        else:
            referee.move(Action.of(key == "R"), sure=key == "!")
        settle(referee)
    return referee.view()


def play_out(referee):
    """People stop from 12 points in Pig, and at 8 in Sevens."""
    while (view := settle(referee)).winner is None:
        table, seat = referee.table, view.seats[view.player]
        for place in () if table.pair else table.rules.first_pair(table.state):
            referee.pick(place)
        points = table.position.points
        enough = points >= 12 if table.rules.target_wins else points <= 8
        assert referee.move(Action.of(seat.roll.allowed and not (seat.stop.allowed and enough)))
    return view
