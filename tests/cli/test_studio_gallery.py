"""The Gallery screen: its routes, and the page in a browser."""

import zipfile

import pytest
from browser import studio
from PIL import Image
from playwright.sync_api import expect
from studio_jobs import finished

import pcg
from pcg._base import registry
from pcg.cli._web.app import create_app
from pcg.cli._web.jobs import MAX_JOBS


@pytest.fixture(scope="module")
def client():
    return create_app().test_client()


def test_every_installed_domain_is_offered(client):
    offered = client.get("/api/gallery/domains").json["domains"]
    assert set(offered) == set(registry.names("domain")) - {"benchmark", "maps"}


def test_results_and_favourites_are_the_pictures_of_generate(client, tmp_path):
    def pictures(answer):
        addresses = (f"{answer['files']}/pictures/{one['picture']}" for one in answer["results"])
        return [client.get(address, buffered=True).data for address in addresses]

    fields = {"domain": "biominoes:size=6x6", "count": 3}
    first = pcg.generate(**fields, output=tmp_path / "first", seed=4)
    found = finished(client, "gallery/search", **fields, seed=4).json
    assert pictures(found) == [(tmp_path / f"first/00{n}.png").read_bytes() for n in (1, 2, 3)]
    item = found["results"][2]["item"]
    assert pictures(finished(client, "gallery/favourites", kept=item).json) == pictures(found)[2:]
    pcg.generate(**fields, output=tmp_path / "next", seed=5, start=first.results[2].genome)
    again = finished(client, "gallery/search", **fields, seed=5, starts=item).json
    assert pictures(again) == [(tmp_path / f"next/00{n}.png").read_bytes() for n in (1, 2, 3)]


def test_a_shortfall_shows_what_was_found(client):
    found = finished(
        client, "gallery/search", domain="biominoes:size=6x6", count=48, distance=2
    ).json
    assert f"Found {len(found['results'])} of 48 results." in found["note"]
    assert "more alike" in found["note"] and "--" not in found["note"]


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("search", {"domain": "mine.py::Mine"}),
        ("search", {"domain": "levels:game=mine.txt"}),
        ("search", {"domain": "levels:level=mine.txt"}),
        ("search", {"domain": "sokoban:template=mine.txt"}),
        ("search", {"domain": "sudoku:pattern=mine.txt"}),
        ("search", {"domain": "nonogram:picture=mine.png"}),
        ("search", {"domain": "pentominoes:board=mine.txt"}),
        ("search", {"starts": "mine.json"}),
        ("search", {"starts": "sudoku~AAAA"}),
        ("search", {"count": 49}),
        ("favourites", {"kept": "levels:game=mine.txt~AAAA"}),
        ("favourites", {"kept": "biominoes~AAAA"}),
        ("favourites", {"kept": "biominoes~AAAAAAAAAAA " * 25}),
    ],
)
def test_a_request_can_choose_only_from_the_menu(client, route, fields):
    response = finished(client, f"gallery/{route}", **fields)
    assert response.status_code == 400 and "Cannot read" not in response.json["error"]


def test_favourites_are_kept_searched_from_and_downloaded():
    with studio() as open_tab:
        page = open_tab("gallery?count=4", width=375)
        summary, kept = page.locator("#gallery-summary"), page.locator("#gallery-kept img")
        for number in (2, 4):
            page.get_by_label(f"Keep result {number}").click()
        page.get_by_role("button", name="Search again from these").click()
        expect(summary).to_have_text("4 results, from 2 favourites")
        page.reload()
        expect(summary).to_have_text("4 results, from 2 favourites")
        expect(kept).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        with page.expect_download() as favourites:
            page.get_by_role("button", name="Download favourites").click()
        names = {"001.png", "002.png", "sheet.png", "sprites.png", "sprites.json"}
        assert names == set(zipfile.ZipFile(favourites.value.path()).namelist())
        for number in range(MAX_JOBS + 1):  # so that the studio forgets the search
            page.request.post(
                f"{page.url.partition('#')[0]}api/gallery/search",
                data={"seed": 9 + number, "count": 1},
            )
        with page.expect_download() as everything:
            page.get_by_role("button", name="Download all").click()
        assert names | {"003.png", "004.png", "results.json"} == set(
            zipfile.ZipFile(everything.value.path()).namelist()
        )
        with page.expect_download() as picture:
            page.get_by_label("Download result 1 as PNG").click()
        assert Image.open(picture.value.path()).format == "PNG"

        page.get_by_label("Domain").select_option("formulas")
        page.locator("#gallery-work").get_by_role("button", name="Cancel").click()
        expect(page.get_by_role("button", name="Start again")).to_be_visible()
        expect(page.get_by_role("button", name="Search again from these")).to_be_disabled()
        page.go_back()
        expect(summary).to_have_text("4 results, from 2 favourites")
        expect(kept).to_have_count(2)

        page.get_by_role("button", name="Make", exact=True).click()
        page.get_by_label("Title", exact=True).fill("Kept")
        page.reload()
        page.get_by_role("button", name="Gallery").click()
        expect(kept).to_have_count(2)
        expect(open_tab("", remembers=True).get_by_label("Title", exact=True)).to_have_value("Kept")
