"""The rules for a teacher's own names, which must work in every file that the students get."""

import keyword
import re
import sys
from collections.abc import Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.templates import FOLDER
from rollhold.grading.running.names import same_letters

MAX_LENGTH = 30
# Java's own words, and the methods that every Java object has.
_JAVA_WORDS = re.compile(
    "abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|else"
    "|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|interface"
    "|long|native|new|null|package|private|protected|public|return|short|static|strictfp|super"
    "|switch|synchronized|this|throw|throws|transient|true|try|void|volatile|while|yield"
    "|clone|finalize|getClass|hashCode|main|notify|notifyAll|toString|wait"
)
_NOT_CODE = re.compile(r'(?s)""".*?"""|/\*.*?\*/|"[^"\n]*"|//[^\n]*|# [^\n]*|\{%.*?%\}')


def check_name(
    name: str, is_class: bool, others: Sequence[str], game: str, language: Language
) -> None:
    """Refuse a name for the class or a method, if it cannot be used beside the `others`."""
    first, case = ("A-Z", "capital") if is_class else ("a-z", "small")
    if not re.fullmatch(rf"[{first}][A-Za-z0-9_]{{0,{MAX_LENGTH - 1}}}", name):
        raise RollholdError(
            f"cannot be called {quoted(name)}. Start with a {case} letter, and use up to "
            f"{MAX_LENGTH} letters, digits and underscores, with no accents."
        )
    if any(same_letters(name, other) for other in others):
        raise RollholdError(f"cannot be called {name}, as something else has that name.")
    if language is Language.JAVA:
        is_taken = bool(_JAVA_WORDS.fullmatch(name))
    else:
        is_taken = keyword.iskeyword(name) or (is_class and _is_a_module(name.lower()))
    if is_taken or (is_class and name in _words_in_our_code(game, language)):
        raise RollholdError(
            f"cannot be called {name}, which {language.title()} or the students' files already use."
        )


def _is_a_module(name: str) -> bool:
    """Whether a Python file of this name could not be imported, or would hide another."""
    return keyword.iskeyword(name) or name in (*sys.stdlib_module_names, "gvdie", "die_view")


def _words_in_our_code(game: str, language: Language) -> set[str]:
    """Return each word in the code of the students' files, outside comments and strings."""
    pattern = "*.java.jinja" if language is Language.JAVA else "*.py.jinja"
    paths = [*FOLDER.glob(f"files/{pattern}"), *FOLDER.glob(f"{game}/files/{pattern}")]
    code = (_NOT_CODE.sub("", path.read_text(encoding="utf-8")) for path in paths)
    return set(re.findall(r"\w+", " ".join(code)))
