"""Every example in the README and the manual runs, and every link leads somewhere."""

import re
import shutil
from pathlib import Path

import pytest

import valdsl
from valdsl.binding.inputs import Inputs, has_data

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return [
        (text.count("\n", 0, found.start(2)), found[2])
        for found in FENCE.finditer(text)
        if found[1] == language
    ]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A folder with the example specs, and with their tables at hand."""
    shutil.copytree(ROOT / "specs", tmp_path / "specs")
    shutil.copytree(ROOT / "specs/data", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "text",
    [pytest.param(text, id=f"{page.name}:{line}") for page in PAGES for line, text in blocks(page, "val")],
)
def test_spec(text, scratch):
    plan = valdsl.compile(text)
    if has_data(plan.compiled, Inputs()) and plan.compiled.models:
        assert plan.run(jobs=1, progress=False).passed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python(page, scratch):
    if re.search(r"^valdsl run .*--out run", page.read_text(encoding="utf-8"), re.MULTILINE):
        valdsl.run("specs/three_way.val", jobs=1, out="run")  # in place of the page's shell command
    names = {"__name__": "example", "valdsl": valdsl}
    for line, code in blocks(page, "python"):
        exec(compile("\n" * line + code, page, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE) if anchor and target.is_file() else []
        anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(link)
    assert broken == []


def test_the_readme_shows_real_output(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    ((_, spec),), ((_, shown),) = (blocks(ROOT / "README.md", kind) for kind in ("val", "output"))
    printed = str(valdsl.run(spec, jobs=1))
    assert [part for part in shown.strip().split("\n\n") if part not in printed] == []


def test_the_limits_are_those_in_the_manual():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", prose(ROOT / "docs/language.md"), re.MULTILINE)
    assert valdsl.Limits(**{name: int(number.replace(",", "")) for name, number in rows}) == valdsl.Limits()
    assert len(rows) == len(valdsl.Limits.__attrs_attrs__)


def test_the_designs_in_the_idioms_compile():
    forms = re.findall(
        r"`((?:kfold|holdout|split|subsample|rolling|nested|bootstrap|five_by_two)\b[^`]*)`",
        prose(ROOT / "docs/idioms.md"),
    )
    assert len([valdsl.compile(form) for form in forms if not form.startswith("bootstrap_")]) > 25
