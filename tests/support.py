"""What tests of several layers share."""

import io
import json
import os
import random
import shlex
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest

from rollhold import PigRules, SevensRules
from rollhold.games import skunk
from rollhold.games.dice import Dice, read_faces
from rollhold.play.game import Game, LiveGame, Seat, with_dice
from rollhold.play.table import Table
from rollhold.storage.saved_table import SavedTable
from rollhold.ui.cli import main
from tests.farkle import FarkleRules

ROOT = Path(__file__).parent.parent
SHIPPED_GAMES = [PigRules(), PigRules(variant="one-die"), PigRules(variant="big"), SevensRules()]
EVERY_GAME = [*SHIPPED_GAMES, FarkleRules()]
shipped_games = pytest.mark.parametrize("rules", SHIPPED_GAMES, ids=lambda r: r.variant or r.name)
every_game = pytest.mark.parametrize("rules", EVERY_GAME, ids=lambda r: r.variant or r.name)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes")
NAMES = ("Red", "Blue", "Cy", "Di", "Ed", "Flo")
ROLLHOLD = [sys.executable, "-m", "rollhold"]


def in_the_sweep(*values):
    """Return these values of a test's parameter, marked to be tried only by `make sweep`."""
    return [pytest.param(value, marks=pytest.mark.sweep) for value in values]


def game_of(rules, names=("Red", "Blue"), computer=None, **settings):
    return Game(
        rules, (Seat(names[0]), Seat(names[1], computer), *map(Seat, names[2:])), **settings
    )


def scripted(rules, dice, stream=None, **settings):
    live = with_dice(game_of(rules, **settings), None, dice)
    return live if stream is None else replace(live, stream=stream)


def as_live(game):
    return game if isinstance(game, LiveGame) else LiveGame(game)


def reopen(store, number):
    return SavedTable(store, store.load(number).live, number)


def play_at_random(table, seed, moves=10_000):
    """Legal moves of every kind: any pair, a pair left lying, and moves made with help."""
    rng = random.Random(seed)
    while table.winner is None and len(table.steps) < moves:
        pairs = table.rules.pairs(table.state)
        for place in rng.choice(pairs) if pairs and not table.pair and rng.random() < 0.9 else ():
            table.pick(place)
        if rng.random() < 0.1:
            table.note_help()
        may_roll = table.can_roll and (table.pair or not pairs)
        if not table.can_stop or (may_roll and rng.random() < 0.7):
            faces = tuple(
                rng.randint(1, 6) for _ in range(table.state.dice_left * table.game.real_dice)
            )
            table.enter(faces) if faces else table.roll()
        else:
            table.stop()
    return table


def random_game(rules, seed, /, moves=10_000, **settings):
    game = game_of(rules, **{"first": seed % 2, **settings})
    return play_at_random(Table(LiveGame(game, stream=seed)), seed, moves).game


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Command:
    """Runs `rollhold` in this process."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, line, typed=""):
        self._monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as end:
            main(shlex.split(line) if isinstance(line, str) else line)
        return Ran(end.value.code or 0, *self._capsys.readouterr())

    def json(self, line):
        ran = self(f"{line} --json")
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    def refuses(self, line):
        """The message, once it is shown to be a proper refusal."""
        ran = self(line)
        assert (ran.status, ran.out) == (2, "")
        assert 1 <= len(ran.err.splitlines()) <= 2
        return ran.err


def in_process(line, typed="", environment=None, **options):
    """Runs `rollhold` as a real process. A variable set to None is unset."""
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **(environment or {})}
    done = subprocess.run(
        [*ROLLHOLD, *shlex.split(line)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={name: value for name, value in environment.items() if value is not None},
        timeout=120,
        **options,
    )
    assert "Traceback" not in done.stderr
    return Ran(done.returncode, done.stdout, done.stderr)


@contextmanager
def running(command, **options):
    """Start a process, and end it afterwards, even if the test fails."""
    with subprocess.Popen(command, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Terminal:
    """A real process in a game, typed to a line at a time."""

    def __init__(self, line, **options):
        self.process = subprocess.Popen(
            [*ROLLHOLD, *shlex.split(line), "--terminal"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"},
            **options,
        )
        self.greeting = self._until_prompt()

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self._until_prompt()

    def _until_prompt(self):
        shown = ""
        while not shown.endswith("\n> ") and (letter := self.process.stdout.read(1)):
            shown += letter
        return shown

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()


def skunk_game(script):
    """Play Skunk for three, a to c. "34 ab 25 c end" is a roll, two sits, and so on."""
    game = skunk.Game()
    for word in script.split():
        if word == "end":
            game = game.end_round(Dice("66 12"))
        elif word.isdigit():
            game = game.roll(read_faces(word), [1, 2, 3])
        else:
            for letter in word:
                game = game.sit("abc".index(letter) + 1)
    return game
