"""A real browser for tests, which fail on a console error or a request to another host."""

import csv
import io
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)

_POINT_ON = """(shape) => {
    shape.scrollIntoView({block: "center"});
    const box = shape.getBoundingClientRect();
    for (let x = 0.5; x < 1; x += 0.05)
        for (let y = box.top + 1; y < box.bottom; y += 1) {
            const left = box.left + x * box.width;
            if ([0, 1].every((dy) => document.elementFromPoint(left, y + dy) === shape))
                return [left, y + 0.5];
        }
}"""

# plotly's shapes glide into place, and d3 marks each one until it is there.
_AT_REST = "() => [...document.querySelectorAll('.sankey *')].every((e) => !e.__transition__)"


class Tab:
    def __init__(self, page, url):
        self.page, self.url, self.problems = page, url, []
        page.on("console", lambda said: said.type == "error" and self.problems.append(said.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("request", self._check_host)

    def visit(self, address):
        self.page.goto(self.url + address)
        expect(self.page.locator("#view")).to_be_visible()
        return self.page

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input"))

    def choose(self, label, option, typed=None):
        field = self.field(label)
        field.click(force=True)
        if typed:
            field.press_sequentially(typed)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.page.keyboard.press("Escape")

    def click_shape(self, shape):
        """Click with the mouse on a part of an SVG shape that nothing covers."""
        self.page.wait_for_function(_AT_REST)
        self.page.mouse.click(*shape.evaluate(_POINT_ON), delay=50)

    def download(self, button):
        with self.page.expect_download() as saving:
            self.page.get_by_role("button", name=button, exact=True).click()
        return Path(saving.value.path()).read_bytes()

    def download_rows(self, button):
        return list(csv.reader(io.StringIO(self.download(button).decode("utf-8-sig"))))

    def _check_host(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.problems.append(f"asked for {request.url}")


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, or else the one from `playwright install chromium`."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_tab(browser, url):
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    tabs = []

    def open_one():
        tabs.append(Tab(context.new_page(), url))
        return tabs[-1]

    yield open_one
    context.close()
    problems = [problem for tab in tabs for problem in tab.problems]
    assert not problems, problems


@pytest.fixture
def tab(open_tab):
    return open_tab()
