"""How each language names the students' files, and writes the first line of a method."""

from enum import StrEnum
from typing import NamedTuple

from rollhold.grading.handouts.calls import NEW
from rollhold.grading.handouts.handout import Handout, Role
from rollhold.grading.handouts.seen import DiePlace

ForEachType = dict[type | None, str]

JAVA_TYPES: ForEachType = {None: "void", int: "int", bool: "boolean", DiePlace: "GVdie"}
PYTHON_TYPES: ForEachType = {None: "None", int: "int", bool: "bool", DiePlace: "GVdie"}
# What a method does until the student has written it.
_JAVA_PLACEHOLDERS: ForEachType = {
    None: "",
    int: "return 0;",
    bool: "return false;",
    DiePlace: "return null;",
}
_PYTHON_PLACEHOLDERS: ForEachType = {
    None: "",
    int: "return 0",
    bool: "return False",
    DiePlace: "raise NotImplementedError",
}


class Language(StrEnum):
    JAVA = "java"
    PYTHON = "python"


class FileNames(NamedTuple):
    game: str
    window: str
    test: str
    die: str


class Stub(NamedTuple):
    """A method as the students meet it, on their page and in the skeleton."""

    heading: str  # its first line
    purpose: str
    placeholder: str
    is_private: bool
    check: str


def file_names(handout: Handout, language: Language) -> FileNames:
    name = handout.class_name
    if language is Language.JAVA:
        return FileNames(
            f"{name}.java", f"{handout.window_name}.java", f"{name}Test.java", "GVdie.java"
        )
    name = name.lower()
    return FileNames(f"{name}.py", f"{name}_gui.py", f"test_{name}.py", "GVdie.py")


def stub(handout: Handout, name: str, language: Language) -> Stub:
    """Describe one of a handout's methods, in the teacher's names."""
    method, own = handout.methods[name], handout.name_of(name)
    is_private = method.role is Role.HELPER
    if language is Language.JAVA:
        own = handout.class_name if name == NEW else f"{JAVA_TYPES[method.returns]} {own}"
        parameter = "int number" if method.parameters else ""
        heading = f"{'private' if is_private else 'public'} {own}({parameter})"
        placeholder = _JAVA_PLACEHOLDERS[method.returns]
    else:
        own = "__init__" if name == NEW else f"_{own}" if is_private else own
        parameter = ", number: int" if method.parameters else ""
        heading = f"def {own}(self{parameter}) -> {PYTHON_TYPES[method.returns]}"
        placeholder = _PYTHON_PLACEHOLDERS[method.returns]
    return Stub(heading, handout.reworded(method.purpose), placeholder, is_private, method.check)
