"""The docs' examples run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from support import run

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def blocks(language, holding=""):
    return [
        pytest.param(code, id=f"{page.name} {number}")
        for page, text in PAGES.items()
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", text, re.S), 1)
        if holding in code
    ]


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs_and_finds_the_cast(code, in_a_clone):
    names = {}
    exec(code, names)
    assert names.get("analysis", names.get("cast")).characters


@pytest.mark.parametrize("code", blocks("sh", holding="castlist "))
def test_commands_on_the_sample_run_and_the_others_have_the_options_shown(code, in_a_clone):
    for command, *words in (shlex.split(line, comments=True) for line in re.findall("^castlist (.*)", code, re.M)):
        if " examples" in code:
            assert run(command, *words).exit_code == 0
        else:
            help_ = run(command, "--help")
            assert help_.exit_code == 0
            assert {word for word in words if word.startswith("--")} <= set(help_.stdout.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists()
        headings = re.findall("^#+ (.*)", PAGES.get(target, ""), re.M)
        assert anchor in ["", *(re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)]
