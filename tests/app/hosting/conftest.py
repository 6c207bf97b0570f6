import pytest

from rollhold.app.hosting import guests, handovers, seating, table
from tests.app.hosting.party import Clock, Party


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (guests, handovers, seating, table):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def party(store, clock):
    return Party(store, clock)


@pytest.fixture
def playing(party):
    """Red, Blue and Green play Pig to 10 with real dice."""
    return party.start("Red", "Blue", "Green", target=10, real_dice=True)
