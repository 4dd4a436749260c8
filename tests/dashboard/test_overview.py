import pytest
from playwright.sync_api import expect

from framebridge.jobs.resources import remove

MARKUP = "<img src=x onerror=alert(1)>"
TABLE = f"frame;lemma;pos\n{MARKUP};købe;v\nСон;sove;v\n买;sælge;v\n"


def attach(page, prompt, name, text):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name=prompt).click()
    choosing.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})
    expect(page.get_by_role("button", name=name)).to_be_visible()


def start(page, button, outcome):
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.get_by_text(outcome)).to_be_visible(timeout=120_000)


@pytest.fixture
def mine(workspace):
    yield "mine"
    remove(workspace, "mine")


def test_an_upload_is_loaded_aligned_measured_and_renewed(tab, open_tab, mine):
    waiting = open_tab().visit(f"/sankey?source={mine}&target=framenet&threshold=0")
    expect(waiting.get_by_text("is not aligned with framenet yet")).to_be_visible()
    page = tab.visit("/")
    page.get_by_label("Name", exact=True).fill(mine)
    page.get_by_label("Language code").fill("da")
    attach(page, "Choose or drop a file", "ordbog.csv", TABLE)
    start(page, "Load the file", "mine: read and stored 3 frames")

    tab.choose("Source", mine)
    tab.choose("Target", "framenet")
    attach(page, "Choose a gold file", "gold.csv", f"{MARKUP},Commerce_buy\nСон,Sleep\n")
    start(page, "Align", "of 2 gold frames")
    for name in (MARKUP, "Сон", "买"):
        expect(waiting.locator(".node-label tspan").get_by_text(name, exact=True)).to_be_visible()

    attach(page, "ordbog.csv", "ny.csv", TABLE + "Mad;spise;v\n")
    start(page, "Load the file", "Choose another name, or tick Replace")
    page.get_by_label("Replace a resource").check()
    start(page, "Load the file", "mine: read and stored 4 frames")
    expect(page.get_by_text("stale", exact=True)).to_be_visible()
    start(page, "Align again", "of 2 gold frames")
    expect(page.get_by_text("stale", exact=True)).to_be_hidden()


def test_a_bad_upload_names_its_fault(tab):
    page = tab.visit("/")
    page.get_by_label("Name", exact=True).fill("bad")
    page.get_by_label("Language code").fill("da")
    attach(page, "Choose or drop a file", "words.csv", "ord,klasse\nkøbe,v\n")
    start(page, "Load the file", "Loading bad failed")
    expect(page.locator("#banner")).to_contain_text("frame")


def test_pages_say_that_the_database_is_down_and_recover(tab, workspace):
    page = tab.visit("/")
    workspace.server.stop()
    workspace.close()
    expect(page.locator("#banner")).to_contain_text("The database is down")
    page.get_by_role("link", name="Sankey").click()
    expect(page.get_by_role("heading", name="The database is down")).to_be_visible()
    assert workspace.graph
    expect(page.locator(".sankey-link").first).to_be_attached(timeout=120_000)
    expect(page.locator("#banner")).to_be_hidden()
