import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from itertools import chain

import pytest

from tests.support import ROOT

SOURCE = ROOT / "src"
INWARD_FIRST = [
    *("errors", "progress", "system", "games", "play", "classic", "solver", "players", "coach"),
    *("lab", "records", "storage", "grading", "app"),
    *("ui.colours", "ui.charts", "ui.terminal", "ui.reports", "ui.web", "ui.window", "ui.cli"),
]
GRADING_INWARD_FIRST = [
    *("listings", "results", "downloads", "handouts", "running", "examining"),
    *("grader", "solutions", "bots", "marking", "assignment"),
]
ONLY_IN = {
    "PySide6": {"ui.window"},
    "matplotlib": {"ui.charts"},
    "click": {"ui.cli"},
    "rich": {"ui.terminal"},
    "starlette": {"ui.web"},
    "sqlite3": {"storage"},
}
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imported_by(module, for_types_too=False):
    """Each module that it imports, at any depth in its code."""
    parts = ast.parse(MODULES[module].read_text(encoding="utf-8")).body
    if not for_types_too:
        parts = [part for part in parts if not ast.unparse(part).startswith("if TYPE_CHECKING")]
    for node in chain.from_iterable(map(ast.walk, parts)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in MODULES else node.module


def layer_of(module):
    return next((at for at in INWARD_FIRST if f"{module}.".startswith(f"rollhold.{at}.")), None)


IMPORTS = {module: set(imported_by(module)) for module in MODULES}
PAIRS = [(layer_of(module), name) for module, names in IMPORTS.items() for name in names]


def test_every_module_has_a_layer_and_imports_point_inward():
    loose = {module for module in MODULES if not layer_of(module)}
    assert loose == {"rollhold", "rollhold.__main__", "rollhold.ui"}
    between = {(layer, layer_of(name)) for layer, name in PAIRS if layer and layer_of(name)}
    assert len(between) > 50
    assert {(a, b) for a, b in between if INWARD_FIRST.index(b) > INWARD_FIRST.index(a)} == set()


def test_the_parts_of_grading_import_one_way():
    def place(module):
        return GRADING_INWARD_FIRST.index(module.split(".")[2])

    inside = {name for name in MODULES if name.startswith("rollhold.grading.")}
    pairs = [(module, name) for module in inside for name in IMPORTS[module] & inside]
    assert len(pairs) > 100
    assert [(module, name) for module, name in pairs if place(name) > place(module)] == []


def test_the_front_ends_neither_decide_lateness_nor_fill_a_gradebook():
    deciding = files_with(r"marking\.(lateness|grades|policy) |\.filled\(")
    assert {layer_of(module) for module in deciding} == {"grading", "app"}


def test_no_modules_import_each_other():
    imports = {module: set(imported_by(module, for_types_too=True)) for module in MODULES}
    order = TopologicalSorter(imports).static_order()  # raises if there is a circle
    assert set(order) >= set(MODULES)


def test_each_big_library_stays_in_its_place():
    users = {
        library: {layer for layer, name in PAIRS if name.split(".")[0] == library}
        for library in ONLY_IN
    }
    assert users == ONLY_IN


def test_only_the_games_and_what_follows_the_handouts_know_one_game_from_another():
    games = ("rollhold.games.pig", "rollhold.games.sevens")
    assert {layer for layer, name in PAIRS if name.startswith(games)} == {
        "games",
        "classic",
        "grading",
        None,
    }


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("import rollhold.classic", []),
        ("from rollhold.ui.cli import main; main(['--help'])", []),
        ("from rollhold.ui.cli import main; main(['history'])", []),
        ("from rollhold.ui.cli import main; main(['play', 'pig', '--terminal'])", []),
        ("import rollhold.ui.window.navigator", ["PySide6"]),
        ("from rollhold import match", ["numpy"]),
    ],
)
def test_slow_libraries_load_only_when_needed(code, allowed):
    report = "print([name for name in ('PySide6', 'numpy', 'matplotlib') if name in sys.modules])"
    program = f"import sys\ntry: {code}\nfinally: {report}"
    done = subprocess.run(
        [sys.executable, "-c", program], input=b"r\n", capture_output=True, check=True
    )
    assert done.stdout.splitlines()[-1].decode() == str(allowed)


def files_with(pattern, outside=()):
    return {
        module
        for module, path in MODULES.items()
        if layer_of(module) not in outside and re.search(pattern, path.read_text(encoding="utf-8"))
    }


def test_names_are_compared_by_one_key():
    assert files_with("casefold", outside=("grading", "ui.reports")) == {"rollhold.play.names"}


def test_in_the_window_only_the_pacer_talks_to_the_referee():
    found = files_with(r"(referee|\._own)\.[a-z]\w*|\.table\.(?!\w+ import)")
    assert {name for name in found if layer_of(name) == "ui.window"} == {
        "rollhold.ui.window.table.pacer"
    }


def test_the_first_paint_waits_for_nothing_that_it_does_not_need():
    program = "import sys, rollhold.ui.cli, rollhold.ui.window.run; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    ours = [name for name in done.stdout.decode().split() if name.startswith("rollhold")]
    later = "coach|review|repair|salvage|importing|renaming|records|turn_graph|dialogs|tabs"
    assert "rollhold.ui.window.table.play_tab" in ours
    assert [name for name in ours if re.search(later, name)] == []


def is_a_trick(node):
    """Whether some code repeats by a truth value, or loops over nothing, in place of an `if`."""
    if isinstance(node, ast.For | ast.comprehension):
        return isinstance(node.iter, ast.IfExp)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        truth = r"(bool|any|all)\(|not |[\w.]+ is [\w. ]+$|([\w.]+\.)?_?(is|has|was|can)_"
        sides = [side for side in (node.left, node.right) if not isinstance(side, ast.IfExp)]
        return any(re.match(truth, ast.unparse(side)) for side in sides)
    return False


def test_a_condition_is_written_as_an_if():
    assert all(
        is_a_trick(ast.parse(code).body[0].value) for code in ("[x] * bool(y)", "'a' * b.is_c")
    )
    trees = {name: ast.parse(path.read_bytes()) for name, path in MODULES.items()}
    assert [name for name, tree in trees.items() if any(map(is_a_trick, ast.walk(tree)))] == []
