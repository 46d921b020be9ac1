"""The docs' snippets stand in examples that the build compiles, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def lines_of(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
@pytest.mark.parametrize(("language", "files"), [("cpp", "*.[ch]pp"), ("cmake", "CMakeLists.txt")])
def test_each_line_of_a_snippet_is_in_one_example(page, language, files):
    if (page.name, language) == ("installing.md", "cmake"):
        return  # It has placeholders; tests/consumers takes each of its routes.
    sources = [*ROOT.glob(f"examples/**/{files}"), *ROOT.glob(f"tests/consumers/**/{files}")]
    examples = [set(lines_of(source.read_text())) for source in sources]
    for snippet in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        assert any(example >= set(lines_of(snippet)) for example in examples), snippet


@each_page
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link
