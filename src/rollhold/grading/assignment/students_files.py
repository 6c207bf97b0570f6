"""Makes the files that the students get, from the teacher's settings."""

import base64
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rollhold.games.dice import write_faces
from rollhold.grading.assignment.languages import Language, Stub, file_names, stub
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.assignment.templates import FOLDER, render
from rollhold.grading.assignment.unit_tests import as_written, score_facts, unit_tests
from rollhold.grading.downloads.files import File
from rollhold.grading.examining.game import FREE_FACES
from rollhold.grading.handouts.calls import NEW
from rollhold.grading.handouts.handout import Handout, Role, requirements_in
from rollhold.grading.handouts.messages import NUMBER_IN_WORDS
from rollhold.grading.results import Check
from rollhold.grading.running.sources import is_students_source

PAGE = "assignment.html"
_NOT_CODE = re.compile(rb'#.*|"[^"]*"|\s')


class Section(NamedTuple):
    """One step of the students' page."""

    title: str
    methods: list[Stub]
    checks: list[Check]

    @property
    def points(self) -> float:
        return round(sum(check.points for check in self.checks), 2)


def students_files(settings: Settings) -> dict[str, str]:
    """Return the text of each file, under its name."""
    game, names = settings.handout.game, file_names(settings.handout, settings.language)
    templates = {PAGE: f"{game}/files/{PAGE}", names.die: f"files/{names.die}"}
    if settings.language is Language.JAVA:
        templates |= {
            names.game: "files/Skeleton.java",
            names.window: f"{game}/files/GUI.java",
            names.test: "files/Test.java",
            "package.bluej": "files/package.bluej",
            "README.TXT": "files/README.TXT",
        }
    else:
        templates |= {
            names.game: "files/skeleton.py",
            names.window: f"{game}/files/gui.py",
            names.test: "files/test.py",
            "die_view.py": "files/die_view.py",
        }
    values = {**_for_all(settings), **_for_the_test(settings.handout), **_for_the_page(settings)}
    return {name: render(template, **values) for name, template in templates.items()}


def is_own_window(settings: Settings, file: File) -> bool:
    """Whether a file is a Python window, and has more in it than the one that was handed out."""
    if not (is_students_source(file) and b"tkinter" in file.data):
        return False
    handout = settings.handout
    names = {"class_name": handout.class_name, "window_name": handout.window_name}
    module, name = handout.class_name.lower(), handout.name_of
    given = render(f"{handout.game}/files/gui.py", **names, module=module, name=name)
    return _NOT_CODE.sub(b"", file.data) != _NOT_CODE.sub(b"", given.encode())


def _for_all(settings: Settings) -> Mapping[str, object]:
    handout, tests = settings.handout, unit_tests(settings)
    return {
        **handout.numbers,
        "game": handout.game.title(),
        "is_java": settings.language is Language.JAVA,
        "files": file_names(handout, settings.language),
        "module": handout.class_name.lower(),
        "class_name": handout.class_name,
        "window_name": handout.window_name,
        "name": handout.name_of,
        "methods": _stubs(settings, handout.methods),
        "tests": tests,
        "tested": [test.check for test in tests],
    }


def _for_the_test(handout: Handout) -> Mapping[str, object]:
    name, methods = handout.name_of, {n: m for n, m in handout.methods.items() if n != NEW}
    return {
        "dice": handout.dice,
        "helpers_are_tested": handout.helpers_are_graded,
        "first_call": as_written(handout.tour[:1], handout),
        "scores": [name(fact.getter) for fact in score_facts(handout)],
        "getters": [name(fact.getter) for fact in handout.facts if not fact.hidden_up_to],
        "method_names": list(map(name, methods)),
        "get_die": next(name(each) for each in methods if methods[each].parameters),
        "starters": [name(each) for each in methods if methods[each].role is Role.RESET],
        "free_faces": write_faces(FREE_FACES[:48]),
        "spare_faces": write_faces(handout.spare_faces),
        "number_in_words": NUMBER_IN_WORDS,
    }


def _for_the_page(settings: Settings) -> Mapping[str, object]:
    handout, stubs = settings.handout, _stubs(settings, _needed_methods(settings))
    sections = {}
    for title, requirements in handout.all_sections.items():
        own = [requirement.name for requirement in requirements]
        sections[title] = Section(
            handout.reworded(title),
            [method for method in stubs if method.check in own],
            [check for check in settings.checks if check.name in own],
        )
    picture = FOLDER / handout.game / "files" / f"window-{settings.language}.png"
    return {
        "sections": sections,
        "policy": settings.policy,
        "deductions": settings.deductions,
        "total": settings.total,
        "sample_output": handout.sample_output(),
        "window_picture": base64.b64encode(picture.read_bytes()).decode(),
    }


def _needed_methods(settings: Settings) -> list[str]:
    """Return the methods that are still called or spoken of, and those that only answer."""
    handout, names = settings.handout, [check.name for check in settings.checks]
    used = {NEW}
    for requirement in requirements_in(handout.all_sections):
        if requirement.name in names:
            used.update(re.findall(r"\w+", requirement.text))
            for case in requirement.cases:
                scripts = case.first, case.calls, *case.position.routes
                used.update(call.name for script in scripts for call in script)
    controls = handout.window.controls if handout.window else {}
    used |= {control.does for name, control in controls.items() if name in used}
    for name, method in reversed([*handout.methods.items()]):  # a caller comes after its helpers
        if name in used or method.check in names or method.role is Role.QUESTION:
            used.update([name, *re.findall(r"\w+", method.purpose)])
    return [name for name in handout.methods if name in used]


def _stubs(settings: Settings, methods: Iterable[str]) -> list[Stub]:
    """Return some of the handout's methods, in the order of their checks."""
    order = [check.name for check in settings.handout.checks()]
    stubs = (stub(settings.handout, name, settings.language) for name in methods)
    return sorted(stubs, key=lambda each: order.index(each.check))
