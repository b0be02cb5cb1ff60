"""Every link in the manual, and every page that the code names, leads somewhere."""

import re

from places import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
SOURCES = ["pcg", "cli", "domains", "searchers", "benchmarks", "notebooks"]
SUFFIXES = {".py", ".pyi", ".ipynb", ".js", ".html", ".toml", ".txt"}


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    if not anchor or not target.is_file():
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(target).lower())
    return anchor in [re.sub(r"[^\w -]", "", words).replace(" ", "-") for words in headings]


def test_every_relative_link_leads_to_a_file_and_a_heading():
    pattern = r'(?:\]\(|src=")(?!https?:)([^)"]+)'
    links = [(page, link) for page in PAGES for link in re.findall(pattern, prose_of(page))]
    assert links
    broken = [(page, link) for page, link in links if not leads_somewhere(page, link)]
    assert [f"{page.relative_to(ROOT)}: {link}" for page, link in broken] == []


def test_every_page_that_the_code_names_exists():
    files = [f for folder in SOURCES for f in (ROOT / folder).rglob("*") if f.suffix in SUFFIXES]
    pattern = r"docs/[\w/-]+\.md(?:#[\w-]+)?"
    named = [(f, link) for f in files for link in re.findall(pattern, f.read_text("utf-8"))]
    assert named
    missing = [(f, link) for f, link in named if not leads_somewhere(ROOT / "README.md", link)]
    assert [f"{f.relative_to(ROOT)}: {link}" for f, link in missing] == []
