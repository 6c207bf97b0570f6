import gc
import os
import random
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from rollhold.games import GAMES
from rollhold.storage.store import Store
from tests.farkle import FARKLE
from tests.support import Command

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
gc.set_threshold(50_000)  # likewise

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, and its own current folder."""
    monkeypatch.setenv("ROLLHOLD_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """In this process, even the dice of a new game are the same from run to run."""
    seeds = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: seeds)


@pytest.fixture
def notices():
    return []


@pytest.fixture
def store(notices):
    return Store(notices.append)


@pytest.fixture
def rollhold(capsys, monkeypatch):
    return Command(capsys, monkeypatch)


@pytest.fixture
def write():
    def write_file(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write_file


@pytest.fixture
def farkle(monkeypatch):
    monkeypatch.setitem(GAMES, "farkle", FARKLE)


@pytest.fixture(autouse=True)
def farkle_for_its_own_tests(request):
    """The third game is on the list of games only in the tests that play it."""
    parameters = request.node.callspec.params if hasattr(request.node, "callspec") else {}
    if isinstance(parameters.get("rules"), FARKLE.rules):
        request.getfixturevalue("farkle")


@pytest.fixture(autouse=True, scope="session")
def each_game_solved_once():
    """The tests use far more games than the solver's cache is meant to hold."""
    from rollhold.solver import solution  # only now, as NumPy reads its threads setting on import

    solution._job = cache(solution._job.__wrapped__)
