"""Finds the solution among a student's files, and lays it out to be run."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rollhold.grading.judge import Handout
from rollhold.grading.names import match_names
from rollhold.grading.results import Alert, CannotCheck
from rollhold.grading.unpacking import File

_JAVA_NOISE = re.compile(r'//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"')
_DEFINED = re.compile(r"\b(?:def|void|int|long|boolean|Integer|Boolean|GVdie)\s+(\w+)\s*\(")
_BOT = re.compile(
    r"^(def +roll_again\b|roll_again *=|from .* import .*\broll_again\b)", re.MULTILINE
)
_LEAST_METHODS = 2  # of the handout's, for a file to be taken for a solution


class Source(NamedTuple):
    file: File
    class_name: str
    methods: int  # how many of the handout's it has

    @property
    def is_java(self) -> bool:
        return _is(self.file, ".java")


def _is(file: File, ending: str) -> bool:
    return file.name.lower().endswith(ending) and not file.is_folder


def _classes(file: File) -> list[tuple[str, str]]:
    """Each outer class's name, and the text of its body."""
    if _is(file, ".py"):
        parts = re.split(r"(?m)^class +(\w+)", file.text)
        return list(zip(parts[1::2], parts[2::2], strict=True))
    if not _is(file, ".java"):
        return []
    code = _JAVA_NOISE.sub("", file.text)
    found = list(re.finditer(r"(public\s+(?:\w+\s+)?)?\b(?:class|enum|interface)\s+(\w+)", code))
    main = next((each for each in found if each[1]), found[0] if found else None)
    return [(main[2], code)] if main else []


def source_in(handout: Handout, file: File) -> Source | None:
    sources = [
        Source(file, name, len(match_names(list(handout.methods), set(_DEFINED.findall(body)))))
        for name, body in _classes(file)
        if not re.search("(?i)test|gvdie|__shell", name)
    ]
    named = (handout.game, f"{handout.game}game")
    fit = [s for s in sources if s.methods >= _LEAST_METHODS or s.class_name.lower() in named]
    return max(fit, key=lambda source: source.methods, default=None)


def is_bot(file: File) -> bool:
    return _is(file, ".py") and bool(_BOT.search(file.text))


def choose_source(handout: Handout, files: list[File]) -> tuple[Source, list[str]]:
    """The likeliest solution, and notes on the choice."""
    sources = list(filter(None, map(partial(source_in, handout), files)))
    wanted = handout.game.title()
    if not sources:
        raise nothing_found(f"class {wanted}, in Java or Python,", files)

    def merit(source: Source) -> tuple[bool, int, bool, int]:
        in_own_file = source.file.name.lower().partition(".")[0] == source.class_name.lower()
        return in_own_file, source.methods, source.class_name == wanted, -len(source.file.path)

    best = max(sources, key=merit)
    notes = (
        [] if best.class_name == wanted else [f"The class {best.class_name} is used for {wanted}."]
    )
    notes += passed_over([source.file for source in sources if source is not best])
    if re.search(rf"rollhold.*\b{wanted}\b", best.file.text):
        notes.append(
            f"It uses Rollhold's own {wanted}, so some of the work may not be the student's."
        )
    return best, notes


def choose_bot(files: list[File]) -> tuple[File, list[str]]:
    bots = list(filter(is_bot, files))
    scripts = [file for file in files if _is(file, ".py")]
    if not bots and len(scripts) != 1:
        raise nothing_found("Python file with a function roll_again", files)
    best = min(bots or scripts, key=lambda file: ("bot" not in file.name.lower(), len(file.path)))
    return best, passed_over([file for file in bots if file is not best])


def passed_over(files: list[File]) -> list[str]:
    return [
        Alert(f"{'/'.join(file.path)} may be a solution too, and was not checked.")
        for file in files[:5]
    ]


def nothing_found(what: str, files: list[File]) -> CannotCheck:
    names = [file.name for file in files if not file.is_folder]
    more = ", ..." if names[8:] else ""
    return CannotCheck(
        f"No {what} was found. Handed in: {', '.join(names[:8]) or 'nothing'}{more}."
    )


def lay_out_python(main: File, files: list[File], folder: Path) -> None:
    """The file, with all that lies beside it and below."""
    above = main.path[:-1]
    for file in [*files, main]:
        inside = file.path[len(above) :]
        plain = not any(":" in part for part in inside)  # Windows would take C: for a drive
        if (
            file.path[: len(above)] == above
            and inside
            and plain
            and not (file.is_folder or file.refusal)
        ):
            with suppress(OSError, ValueError):  # a name that this system cannot have
                (path := folder.joinpath(*inside)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.text.encode() if _is(file, ".py") else file.data)


def lay_out_java(main: File, files: list[File], folder: Path) -> None:
    """Each class in a file of its own name, and all in one package with our GVdie."""
    classes = {name: file for file in [*files[::-1], main] for name, _ in _classes(file)}
    texts = {name: file.text for name, file in classes.items() if name != "GVdie"}
    package = r"(?m)^[ \t]*package +([\w.]+) *;"
    packages = [re.escape(found) for text in texts.values() for found in re.findall(package, text)]
    own = "|".join([*(rf"{name}\.[\w*]+" for name in packages), r"[\w.]+\.GVdie"])
    for name, text in texts.items():  # every line stays where it is, for the compiler's message
        text = re.sub(rf"{package}|^[ \t]*import +(?:{own}) *;", "", text)
        text = re.sub(r"(?<![\w.])(Thread|TimeUnit\.[A-Z]+)\.sleep\(", "GVdie.noPause(", text)
        text = re.sub(r"(?<![\w.])System\.exit\(", "GVdie.noExit(", text)
        with suppress(OSError):
            (folder / f"{name}.java").write_bytes(text.encode())
