import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

SOURCE = ROOT / "src" / "rollhold"
INWARD_FIRST = [
    *("errors", "progress", "colours", "text", "dice", "games", "game", "table", "narration"),
    *(
        "classic",
        "solver",
        "players",
        "lineup",
        "lab",
        "records",
        "coach",
        "charts",
        "window",
        "cli",
    ),
]
ONLY_IN = {
    "PySide6": {"window"},
    "matplotlib": {"charts", "window"},
    "click": {"cli"},
    "sqlite3": {"records"},
}


def imports():
    """Each layer with each module that it imports, at any depth in its code."""
    for path in SOURCE.rglob("*.py"):
        layer = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((layer, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((layer, [*node.module.split("."), alias.name]) for alias in node.names)


def test_imports_point_inward():
    ours = {(layer, name[1]) for layer, name in imports() if name[0] == "rollhold"}
    between = {pair for pair in ours if not any(part.startswith("__") for part in pair)}
    assert len(between) > 50
    assert {(a, b) for a, b in between if INWARD_FIRST.index(b) > INWARD_FIRST.index(a)} == set()


def test_each_big_library_stays_in_its_place():
    users = {
        library: {layer for layer, name in imports() if name[0] == library} for library in ONLY_IN
    }
    assert users == ONLY_IN


def test_only_the_games_and_the_handouts_classes_know_one_game_from_another():
    knowing = {
        layer for layer, name in imports() if name[1:3] in (["games", "pig"], ["games", "sevens"])
    }
    assert knowing == {"games", "classic", "__init__"}


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("import rollhold.classic", []),
        ("from rollhold.cli import main; main(['--help'])", []),
        ("from rollhold.cli import main; main(['history'])", []),
        ("from rollhold.cli import main; main(['play', 'pig', '--terminal'])", []),
        ("import rollhold.window.main_window", ["PySide6"]),
        ("from rollhold import solve", ["numpy"]),
    ],
)
def test_slow_libraries_load_only_when_needed(code, allowed):
    report = "print([name for name in ('PySide6', 'numpy', 'matplotlib') if name in sys.modules])"
    program = f"import sys\ntry: {code}\nfinally: {report}"
    done = subprocess.run(
        [sys.executable, "-c", program], input=b"r\n", capture_output=True, check=True
    )
    assert done.stdout.splitlines()[-1].decode() == str(allowed)
