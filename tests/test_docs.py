"""The docs agree with the program, and their links lead somewhere."""

import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from postmortem.knowledge.load import bundled_causes
from postmortem.report.render.catalogue_pages import pages

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md"), ROOT / "sample_logs/README.md"])


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def links(page):
    """The links and images that stay within the project, each as a path and an anchor."""
    inline = [child for token in tokens(page) for child in token.children or ()]
    targets = filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline))
    parts = [target.partition("#") for target in targets if "://" not in target]
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


@cache
def anchors(page):
    """Those that GitHub gives to the headings."""
    titles = [tokens(page)[n + 1].content for n, token in enumerate(tokens(page)) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    broken = [(path, name) for path, name in links(page) if not path.exists() or (name and name not in anchors(path))]
    assert broken == []


def test_readme_or_catalogue_leads_to_every_page():
    reached = {path for page in (ROOT / "README.md", DOCS / "causes.md") for path, _ in links(page)}
    assert set(PAGES) - reached == {ROOT / "README.md"}


def test_catalogue_is_current():
    written = {str(page.relative_to(DOCS)): page.read_text() for page in [DOCS / "causes.md", *DOCS.glob("causes/*")]}
    assert written == pages(bundled_causes().values()), "run `make docs`"


def test_index_leads_from_each_phrase_to_its_cause():
    index = {}
    for token in tokens(DOCS / "causes/phrases.md"):
        if token.children and token.children[0].type == "code_inline":
            index[token.children[0].content] = {
                str(child.attrGet("href")).partition("#")[2] for child in token.children
            }
    causes = bundled_causes().values()
    assert [(c.id, phrase) for c in causes for phrase in c.phrases if c.id not in index[phrase.strip()]] == []


def test_catalogue_as_one_page_holds_every_cause(run):
    headings = re.findall(r"^### (.*)", run("causes", "--format", "markdown").stdout, re.M)
    assert sorted(headings) == sorted(bundled_causes())


def shown(page, command):
    """The output that a page shows under a command."""
    return re.search(rf"^\$ postmortem {command}.*\n((?s:.*?))```", (ROOT / page).read_text(), re.M)[1]


def is_excerpt(excerpt, whole):
    """A line that holds only `…` stands for any number of lines."""
    return re.fullmatch("(?s:.*)".join(map(re.escape, re.split(r"(?m)^…\n", excerpt))), whole)


def test_whole_report_is_a_real_one(run):
    assert shown("sample_logs/README.md", "analyze") == run("analyze", "sample_logs/cascade", cwd=ROOT).stdout


@pytest.mark.parametrize(
    ("command", "evidence"), [("analyze", "sample_logs/cascade"), ("snapshot", "tests/stored/snapshot-1.json")]
)
def test_readme_shows_real_reports(command, evidence, run):
    assert is_excerpt(shown("README.md", command), run("analyze", evidence, cwd=ROOT).stdout)


def test_readme_quotes_the_recorded_search_for_a_bad_host():
    assert is_excerpt(shown("README.md", "check hosts"), shown("docs/bad-hosts.md", "check hosts"))
