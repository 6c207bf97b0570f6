"""Saving a move, and living with 10,000 stored games."""

import os
from pathlib import Path
from statistics import median, quantiles

from benchmarks.launch import ROLLHOLD
from benchmarks.measuring import command, in_new_process, report, seconds
from rollhold import PigRules, SevensRules
from rollhold.app.setup import set_up
from rollhold.games import simple_play_for
from rollhold.play.game import LiveGame
from rollhold.play.table import Table
from rollhold.storage.saved_table import SavedTable
from rollhold.storage.store import Store

GAMES = 10_000


def fill(store):
    for number in range(GAMES):
        rules = PigRules() if number % 2 else SevensRules()
        table = Table(LiveGame(set_up(rules, [f"Player {'ABC'[number % 3]}"], ["classic"])))
        while table.winner is None:
            table.play(simple_play_for(rules).classic)
        store.save(table.live)


def launch_in(folder):
    os.environ["ROLLHOLD_HOME"] = str(folder)
    return in_new_process(ROLLHOLD)[0]


def run():
    full = Path(os.environ["ROLLHOLD_HOME"])
    store = Store(print)
    fill(store)

    times = []
    while len(times) < 500:
        table = SavedTable(store, LiveGame(set_up(PigRules())))
        while table.winner is None:
            times.append(
                seconds(lambda table=table: table.play(simple_play_for(table.rules).classic))
            )
    figure = (
        f"{1000 * median(times):.1f} ms; 1 in 100 over {1000 * quantiles(times, n=100)[-1]:.1f}"
    )
    report("making and saving a move", figure)

    laps = [(launch_in(full / "empty"), launch_in(full)) for _ in range(15)]
    empty, loaded = map(median, zip(*laps, strict=True))
    report(f"launch with {GAMES:,} games, over none", f"{loaded / empty:.2f}")
    report("`stats`, grading all those games once", f"{command('stats')[0]:.1f} s")
    for arguments in (["history"], ["history", "--all"], ["history", "--json"], ["stats"]):
        spent = median(command(*arguments)[0] for _ in range(3))
        report(f"`{' '.join(arguments)}`", f"{spent:.2f} s")
