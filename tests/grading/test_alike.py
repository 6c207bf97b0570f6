"""Solutions that are the same but for names, comments and layout."""

import re
from pathlib import Path

import pytest

from rollhold.grading.listings import Listing
from rollhold.grading.marking.alike import shape_of
from tests.grading.courses import GOOD, zipped
from tests.grading.students import readings_of, solution
from tests.support import ROOT

NAMES = ["Pig.java", "pig.py", "Sevens.java", "sevens.py"]


def disguised(name, text):
    """Change a solution's variables, messages, comments and layout, and one loop's variable."""
    text = re.sub(r"(?<![\"\w])(round|rolls|score1|d1|dice)\b", r"my_\1", text)
    text = re.sub(
        r"(?m)^.*for.* die .*;$", lambda line: re.sub(r"\bdie\b", "d", line[0]), text, count=1
    )
    text = re.sub(r'(print\w*)\("', r'\1("Now; " + str(1) + "', text)
    if name.endswith(".java"):
        return "/* Mine. */" + text.replace("{\n", "\n{ // here\n").replace(" = ", "=")
    return '"""Mine."""\n' + text.replace("    ", "\t").replace(":\n", ":  # here\n\n")


@pytest.mark.parametrize("name", NAMES)
def test_a_disguise_makes_no_difference(name):
    text = solution(name)
    assert shape_of(Listing(name, text)) == shape_of(Listing(name, disguised(name, text))) != ""


@pytest.mark.parametrize("name", NAMES)
def test_solutions_that_differ_in_more_than_messages_are_not_the_same(name):
    assert shape_of(Listing(name, solution(name))) == shape_of(
        Listing(name, solution(name, "terse"))
    )
    texts = [solution(name, reading) for reading in readings_of(name) if reading != "terse"]
    texts += [solution(name), (ROOT / "tests/grading/answers" / name).read_text(encoding="utf-8")]
    texts += [re.sub(r"return (self\.)?(score2|computer)\b", r"return \1rolls", solution(name))]
    assert len({shape_of(Listing(name, text)) for text in texts}) == len(texts)


@pytest.mark.slow
def test_the_classs_page_shows_copies_but_not_skeletons_and_no_grade_changes(rollhold, write):
    rollhold("assign pig project --language python")
    skeleton = Path("project/handout/pig.py").read_text(encoding="utf-8")
    texts = {
        "Al": GOOD,
        "Bo": disguised("pig.py", GOOD),
        "Cy": solution("pig.py", readings_of("pig.py")[0]),
        "Di": skeleton,
        "Ed": skeleton,
    }
    write("all.zip", zipped({f"{name}/pig.py": text for name, text in texts.items()}))
    said = rollhold("check project all.zip").out
    assert re.findall("layout: (.*)", said) == ["Al; Bo"] and re.search(r"Bo +90 ", said)
    page = Path("project/class.html").read_text(encoding="utf-8")
    assert page.count('class="sides source"') == 1 and "my_round" in page
    assert (
        "Bo" not in Path("project/feedback/Al.html").read_text(encoding="utf-8").split("<body>")[1]
    )
