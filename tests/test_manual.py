"""The manual's examples run, and its reference is complete."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import rollhold as package
from rollhold import PigRules, SevensRules, classic, match
from rollhold.records.reading import read_record
from rollhold.ui.cli.group import COMMANDS
from rollhold.ui.cli.group import rollhold as group
from tests.support import ROOT, SHIPPED_GAMES

pytestmark = pytest.mark.slow

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
REFERENCE = PAGES[ROOT / "docs/reference.md"]


def blocks(kind):
    return [
        found
        for text in PAGES.values()
        for found in re.findall(f"```{kind}\n(.*?)```", text, re.DOTALL)
    ]


@pytest.mark.parametrize("block", blocks("pycon"), ids=lambda block: block[:40])
def test_python_examples(block):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "", "", 0))
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    "example",
    [each for block in blocks("console") for each in block.split("$ rollhold ")[1:]],
    ids=lambda e: e[:30],
)
def test_command_examples(example, rollhold):
    shutil.copytree(ROOT / "bots", "bots")
    line, expected = example.split("\n", 1)
    words = [
        str(p)
        for word in shlex.split(line)
        for p in (sorted(Path().glob(word)) if "*" in word else [word])
    ]
    ran = rollhold(words)
    assert ran.status == 0
    assert doctest.OutputChecker().check_output(expected, ran.out, doctest.ELLIPSIS), ran.out


@pytest.mark.parametrize("line", re.findall("^rollhold (.*)", "".join(blocks("sh")), re.MULTILINE))
def test_play_examples(line, rollhold):
    assert " rolled " in rollhold(["--terminal", *shlex.split(line, comments=True)], "r\n").out


@pytest.mark.parametrize("block", blocks("record"), ids=lambda block: block[:10])
def test_record_examples(block):
    assert read_record(block).names[:2] == ("Red", "Blue")


def test_the_bot_example(write):
    (source,) = blocks("python")
    assert match(PigRules(), write("bot.py", source), "classic").overall > 0.5


def test_the_levels_and_the_solutions_are_as_stated():
    everything = "".join(PAGES.values())
    for level in ("easy", "classic"):
        pig, sevens = (
            match(rules, level, "perfect").overall for rules in (PigRules(), SevensRules())
        )
        assert f"| {pig:.1%}, {sevens:.1%} |" in everything
    assert all(f"{package.solve(rules).first_player:.12f}" in everything for rules in SHIPPED_GAMES)


def test_the_reference_has_every_command_option_and_public_name():
    for name in COMMANDS:
        command = group.get_command(None, name)
        (line,) = [
            line
            for line in REFERENCE.splitlines()
            if re.match(rf"\| `{name}\b.*\| .*(--|record)", line)
        ]
        options = [option.opts[0] for option in command.params if isinstance(option, click.Option)]
        assert [
            option
            for option in options
            if option not in line.replace("RULES", "--target --variant")
        ] == []
    assert [name for name in package.__all__ + classic.__all__ if f"`{name}" not in REFERENCE] == []


def keys_of(value):
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item)}
    return set(value).union(*map(keys_of, value.values())) if isinstance(value, dict) else set()


def test_the_reference_has_every_json_key(rollhold, write):
    write("a.txt", "game: pig\ntarget: 12\nRed: 22 hold\nBlue: 66")
    write("bot.py", "def roll_again(p): return p.points < 9")
    rollhold("import a.txt")
    lines = ["history", "stats", "review", "odds pig --mine 0 --theirs 0", "solve sevens"]
    lines += ["match sevens bot.py easy", "simulate sevens easy easy --games 9"]
    lines += ["check pig bot.py --bots --target 12"]
    keys = keys_of([rollhold.json(line) for line in lines]) - {"Red", "Blue", "bot.py"}
    assert len(keys) > 50
    assert [key for key in keys if f"`{key}`" not in REFERENCE] == []


def test_the_handouts_page_has_every_method_and_names_only_real_code():
    page = PAGES[ROOT / "docs/handouts.md"]
    methods = [
        name for kind in classic.__all__ for name in vars(getattr(classic, kind)) if name[0] != "_"
    ]
    assert [name for name in methods if f"`{name}`" not in page] == []
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    assert [
        name for name in re.findall(r"`[A-Z]\w+\.(\w+)`", page) if f"def {name}(" not in source
    ] == []


def test_every_link_leads_somewhere_and_every_page_is_listed():
    links = {
        (path.parent / link).resolve()
        for path, text in PAGES.items()
        for link in re.findall(r"\]\(([^)#]+)", text)
    }
    assert [link for link in links if not link.exists()] == []
    assert all(
        f"(docs/{path.name})" in PAGES[ROOT / "README.md"] for path in ROOT.glob("docs/*.md")
    )
