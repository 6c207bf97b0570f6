"""What each release stored and printed for a family still opens, and is still printed."""

import json
import shutil

import pytest

from rollhold.records.reading import read_record
from tests.storage.family import FORMATS, SAMPLES

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("version", FORMATS)]
# These are estimates, which a release may improve. Their keys must stay.
ESTIMATES = ("strength", "habits", "cured", "practice", "verdict", "reason", "evidence")


def printed_by(version):
    return json.loads((SAMPLES / f"family-{version}.json").read_bytes())


def differences(then, now, path=""):
    """Yield the path of each value that has gone or changed. JSON objects may gain keys."""
    if isinstance(then, dict):
        yield from (f"{path}/{key}" for key in then.keys() - now.keys())
        for key in (then.keys() & now.keys()) - set(ESTIMATES):
            yield from differences(then[key], now[key], f"{path}/{key}")
    elif isinstance(then, list) and len(then) == len(now):
        for at, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{at}")
    elif now != (pytest.approx(then) if isinstance(then, float) else then):
        yield f"{path}: {then} became {now}"


def test_its_store_gives_the_same_answers_and_the_same_records(version, rollhold, home, write):
    write(home / "rollhold.sqlite3", sound := (SAMPLES / f"family-{version}.sqlite3").read_bytes())
    for line, then in printed_by(version).items():
        ran = rollhold(line)
        now = ran.out if isinstance(then, str) else json.loads(ran.out)
        assert (ran.status, ran.err, list(differences(then, now))) == (0, "", []), line
    if version != FORMATS[-1]:
        backup = (home / f"backup-format-{version}.sqlite3").read_bytes()
        assert backup[100:] == sound[100:]  # the header counts the changes, so it differs


def test_its_records_are_the_games_in_its_store(version, store, home):
    home.mkdir()
    shutil.copy(SAMPLES / f"family-{version}.sqlite3", home / "rollhold.sqlite3")
    for entry in store.entries():
        record = printed_by(version)[f"export {entry.number}"]
        assert read_record(record) == store.load(entry.number).game
