"""A wheel, installed outside the checkout, plays in a terminal and in a real window."""

import json
import os
import shutil
import subprocess
import sys
import venv
from importlib import metadata
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement

from tests.grading.students import solution
from tests.support import ROOT, running

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not os.environ.get("CI") and not (shutil.which("xvfb-run") and shutil.which("xdotool")),
        reason="needs xvfb-run and xdotool, which .ci/run installs",
    ),
]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def needed_by(package, found):
    """Add a package's dependencies to `found`, and theirs in turn, leaving out extras."""
    for requirement in map(Requirement, package.requires or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            dependency = metadata.distribution(requirement.name)
            if dependency.name not in found:
                found[dependency.name] = dependency
                needed_by(dependency, found)
    return found


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The command, in a new environment that has only what the wheel asks for.

    Its dependencies are linked from this environment, to save downloading them again.
    """
    folder, pip = tmp_path_factory.mktemp("installed"), [sys.executable, "-m", "pip"]
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    venv.create(folder / "venv")
    python = folder / "venv/bin/python"
    run(*pip, "--python", python, "install", "--no-deps", *folder.glob("*.whl"))
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (wheel,) = metadata.distributions(path=[str(packages)])
    for dependency in needed_by(wheel, {}).values():
        for top in {file.parts[0] for file in dependency.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(dependency.locate_file(top))
    assert (packages / "rollhold/py.typed").exists()
    return folder / "venv/bin/rollhold"


def test_the_wheel_plays_a_game_and_solves_one(installed):
    played = run(
        installed, "play", "sevens", "--terminal", "--computer", "perfect", input="r\n" * 99
    )
    assert " wins, " in played
    solved = json.loads(run(installed, "solve", "pig", "--json", "--plot", "map.png"))
    assert solved["first_player"] == pytest.approx(0.519558893861) and Path("map.png").exists()


def test_the_wheel_has_the_page_and_what_the_checker_needs(installed, write):
    with running([installed, "host", "--local", "--port", "0"], stdout=subprocess.PIPE) as host:
        link = host.stdout.readline().split()[-1]
        with build_opener(ProxyHandler({})).open(f"{link}main.js", timeout=60) as script:
            assert script.read() == (ROOT / "src/rollhold/ui/web/static/main.js").read_bytes()
        with build_opener(ProxyHandler({})).open(f"{link}projector", timeout=60) as page:
            assert b"skunk/projector.js" in page.read()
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
