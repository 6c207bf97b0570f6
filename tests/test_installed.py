"""A wheel, installed outside the checkout, plays in a terminal and in a real window."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.grading.students import solution
from tests.support import ROOT

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("xvfb-run") and shutil.which("xdotool")),
    reason="needs xvfb-run and xdotool, which .ci/run installs",
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The command, in a new environment that has only what the wheel asks for."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    venv.create(folder / "venv", with_pip=True)
    run(folder / "venv/bin/pip", "install", *folder.glob("*.whl"))
    assert list(folder.glob("venv/**/rollhold/py.typed"))
    yield folder / "venv/bin/rollhold"
    shutil.rmtree(folder)


def test_the_wheel_plays_a_game_and_solves_one(installed):
    played = run(
        installed, "play", "sevens", "--terminal", "--computer", "perfect", input="r\n" * 99
    )
    assert " wins, " in played
    solved = json.loads(run(installed, "solve", "pig", "--json", "--plot", "map.png"))
    assert solved["first_player"] == pytest.approx(0.519558893861) and Path("map.png").exists()


def test_the_wheel_has_the_page_and_what_the_checker_needs(installed, write):
    with subprocess.Popen(
        [installed, "host", "--local", "--port", "0"], stdout=subprocess.PIPE
    ) as host:
        link = host.stdout.readline().split()[-1].decode()
        with build_opener(ProxyHandler({})).open(f"{link}main.js") as script:
            assert b"connect(draw)" in script.read()
        host.kill()
    name = "Pig.java" if shutil.which("javac") else "pig.py"
    assert "90 of 90" in run(
        installed, "check", "pig", write(name, solution(name)), "--feedback", "out"
    )


def test_the_installed_command_plays_in_a_real_window(installed, store):
    script = """
        "$0" play pig --name Ada --target 12 --dice "34 25" 2>errors & game=$!
        window=$(timeout 60 xdotool search --sync --onlyvisible --name "Ada's Game of Pig")
        xdotool windowfocus --sync "$window"
        for _ in $(seq 60); do
            "$0" history --json | grep -q '"winner": "Ada"' && break
            xdotool key r; sleep 0.5
        done
        timeout 60 xdotool search --sync --onlyvisible --name "Ada wins, 14 to 0" && echo announced
        kill $game
    """
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("QT_", "WAYLAND"))
    }
    assert "announced" in run("xvfb-run", "-a", "sh", "-c", script, installed, env=environment)
    assert "rollhold:" not in Path("errors").read_text(encoding="utf-8")
    assert [entry.scores for entry in store.entries()] == [(14, 0)]
