import pytest

from rollhold.grading import solutions
from rollhold.grading.running import program
from tests.grading.teacher import Teacher


@pytest.fixture
def impatient(monkeypatch):
    """An endless loop is stopped after 0.8 seconds. That is too soon for opening a window."""
    for module in (solutions, program):
        monkeypatch.setattr(module, "CALL_SECONDS", 0.8)


@pytest.fixture
def teacher(rollhold, write):
    return Teacher(rollhold, write)
