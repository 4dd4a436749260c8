"""Time the dashboard in Chromium, on the workspace of FRAMEBRIDGE_HOME after `framebridge up`.

    python -m benchmarks.dashboard

Each step is timed in the browser, from the change to the painted result, and at the server.
Then twenty users replay the steps' requests at once. Verdicts that it gives are undone.
The forms only start jobs, which benchmarks/commands.py times.
"""

import random
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np
import requests
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import machine
from framebridge.dashboard.page import evidence_href, frame_href, setting

SOURCES = {  # a frame of each, and some words
    "propbank": ("buy.01", "break take buy run kill give move cut hold turn"),
    "framenet-da": ("Commerce_buy", "bryde tage købe løbe dræbe give flytte skære holde dreje"),
}
FRAMES = ["Motion", "Killing", "Giving", "Commerce_buy", "Ingestion", "Getting"]
METHODS = ["centroid", "synset", "definition", "lu_translation", "combined"]
USERS, REQUESTS_A_USER = 20, 15

# Resolves to the milliseconds until `watched` is painted anew, and to the server's part of them.
# With nothing to watch, it waits for the answer.
_TIMED = """async ([id, props, watched]) => {
    const element = watched && document.querySelector(watched);
    const calls = () => performance.getEntriesByType("resource").filter(
        (entry) => entry.name.includes("update"));
    performance.clearResourceTimings();
    const start = performance.now();
    await new Promise((done) => {
        if (!element) new PerformanceObserver(() => calls().length && done()).observe(
            {type: "resource"});
        else if (element.once) element.once("plotly_afterplot", done);
        else new MutationObserver(done).observe(
            element, {childList: true, characterData: true, subtree: true});
        dash_clientside.set_props(id, props);
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return [performance.now() - start, Math.max(0, ...calls().map((call) => call.duration))];
}"""


class Step(NamedTuple):
    name: str
    address: str
    watched: str
    changes: list[tuple[Any, dict[str, Any]]]  # a component's id, and its new properties
    crowded: bool = True  # whether the twenty users repeat it


def values(page: str, name: str, *given: Any) -> list[tuple[Any, dict[str, Any]]]:
    return [(setting(page, name), {"value": value}) for value in given]


def visits(name: str, *addresses: str) -> Step:
    parts = (address.partition("?") for address in addresses)
    changes = [
        ("address", {"data": {"path": path, "search": search, "visit": -number}})
        for number, (path, _, search) in enumerate(parts)
    ]
    return Step(name, "/search", "#main", changes)


def review(name: str, pair: str, *actions: tuple[str, Any], crowded: bool = True) -> Step:
    changes = [
        ("review-action", {"data": {"action": action, "value": value, "count": count}})
        for count, (action, value) in enumerate(actions)
    ]
    return Step(name, f"/review?{pair}", "#review-frame", changes, crowded)


def changing(name: str, address: str, id: Any, key: str, *given: Any, watched: str = "") -> Step:
    return Step(name, address, watched, [(id, {key: value}) for value in given])


def steps(source: str, pair: str) -> list[Step]:
    frame, words = f"{source}:{SOURCES[source][0]}", SOURCES[source][1].split()
    sankey, plot = f"/sankey?{pair}", "#sankey-diagram .js-plotly-plot"
    controls = [
        *values("sankey", "left", *([f"word:{word}"] for word in words)),
        *values("sankey", "method", *METHODS),
        *values("sankey", "top", 1, 5, 10, 20, 3),
        *values("sankey", "threshold", 0.5, 0.9, 0.2, 0),
        *values("sankey", "right", *([f"family:{frame}"] for frame in FRAMES)),
        *values("sankey", "then", "framenet-ko", None),
    ]
    typed = [*words, "사다", "købe", "acheter", "purchse", "commerce buy", "ABANDONMENT", "mot"]
    return [
        visits("Baseline: an empty page", *(f"/nothing-{number}" for number in range(10))),
        Step("Sankey: any control", sankey, plot, controls),
        Step(
            "Sankey: neighbours k",
            f"{sankey}&method=lu_neighbours&left=word:{words[1]}",
            plot,
            values("sankey", "k", 1, 20, 2, 10, 1, 15, 3),
        ),
        Step("Search", "/search", "#search-results", values("search", "q", *typed)),
        Step(
            "Accuracy: highlight",
            f"/accuracy?{pair}",
            "#accuracy-curves .js-plotly-plot",
            values("accuracy", "method", *METHODS[::-1]),
        ),
        review("Review: skip", pair, *[("step", 1)] * 8),
        review(
            "Review: judge, undo", pair, *[("judge", "accept"), ("undo", "")] * 4, crowded=False
        ),
        Step(
            "Cypher: run",
            "/cypher",
            "#cypher-answer",
            values("cypher", "view", *["graph", "table"] * 3),
        ),
        visits("Open a frame", *(frame_href(f"framenet:{frame}") for frame in FRAMES)),
        visits("Open evidence", *(evidence_href(frame, f"framenet:{f}") for f in FRAMES)),
        visits("Open a page", "/", *(f"/{p}?{pair}" for p in ("sankey", "accuracy", "review"))),
        changing("Sankey: suggestions", sankey, setting("sankey", "left"), "searchValue", *words),
        changing(
            "Evidence: the methods",
            evidence_href(frame, "framenet:Commerce_sell"),
            "evidence-frames",
            "data",
            *([frame, f"framenet:{other}"] for other in FRAMES),
            watched="#evidence-near",
        ),
        changing("Overview: catch up", "/", "overview-changed", "data", 1, 2, 3),
        changing("Sankey: save as CSV", sankey, "sankey-csv", "n_clicks", 1, 2, 3),
        changing("Cypher: save as CSV", "/cypher", "cypher-csv", "n_clicks", 1, 2, 3),
        changing("Review: export", f"/review?{pair}", "review-sssom", "n_clicks", 1)._replace(
            crowded=False
        ),
    ]


@contextmanager
def serving() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "framebridge", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(requests.ConnectionError):
                    requests.get(f"{url}/status")
                    break
                time.sleep(0.2)
            yield url
        finally:
            server.terminate()


def settle(page: Page) -> None:
    page.wait_for_selector("[data-dash-is-loading]", state="detached", timeout=120_000)


def first_paint(browser: Browser, url: str, address: str, content: str) -> None:
    """With an empty browser cache, and then with a full one."""
    with browser.new_page() as page:
        times = []
        for _ in range(2):
            page.goto(url + address, wait_until="commit")
            shown = f"() => document.querySelector('{content}') && performance.now()"
            times.append(page.wait_for_function(shown).json_value())
            times.append(page.evaluate("performance.getEntriesByType('paint').at(-1).startTime"))
    print(
        f"{address[:24]:24} first paint {times[1]:.0f} ms, "
        f"content {times[0]:.0f} ms ({times[2]:.0f} ms on a second visit)"
    )


def first_evidence(page: Page, url: str, source: str) -> None:
    """Before the server has read anything of the pair."""
    page.goto(f"{url}/search")
    page.wait_for_selector("#view")
    start = time.perf_counter()
    page.goto(url + evidence_href(f"{source}:{SOURCES[source][0]}", "framenet:Commerce_sell"))
    for part, name in (("near", "roles, examples and synsets"), ("wide", "word vectors")):
        page.wait_for_selector(f"#evidence-{part} .methods")
        print(f"First evidence of a pair: {name} after {time.perf_counter() - start:.1f} s")


def run(page: Page, url: str, step: Step) -> list[bytes]:
    """Print a step's times, and return the requests that it made."""
    sent = []

    def note(request: Any) -> None:
        if request.method == "POST":
            sent.append(request.post_data_buffer)

    page.goto(url + step.address)
    page.wait_for_selector("#view", timeout=120_000)
    page.wait_for_load_state("networkidle")
    page.on("request", note)
    times = []
    for change in step.changes:
        settle(page)
        times.append(page.evaluate(_TIMED, [*change, step.watched]))
        page.wait_for_timeout(150)
    page.remove_listener("request", note)
    (painted, served), (painted_95, served_95) = np.percentile(times, [50, 95], axis=0)
    print(
        f"{step.name:24}{len(times):4}{painted:9.0f}{painted_95:6.0f}{served:10.0f}{served_95:6.0f}"
    )
    return sent if step.crowded else []


def crowd(url: str, bodies: list[bytes]) -> None:
    def user(seed: int) -> list[tuple[float, bool]]:
        with requests.Session() as session:
            session.headers["Content-Type"] = "application/json"
            chosen = random.Random(seed).choices(bodies, k=REQUESTS_A_USER)
            answers = [session.post(f"{url}/_dash-update-component", body) for body in chosen]
        return [
            (a.elapsed.total_seconds() * 1000, not a.ok or "sendNotifications" in a.text)
            for a in answers
        ]

    with ThreadPoolExecutor(USERS) as pool:
        times, failed = zip(*(x for xs in pool.map(user, range(USERS)) for x in xs), strict=True)
    median, slow = np.percentile(times, [50, 95])
    print(
        f"{USERS} users without a pause: {len(times)} requests, {sum(failed)} errors, "
        f"median {median:.0f} ms, p95 {slow:.0f} ms"
    )


def time_pages(source: str) -> None:
    pair = f"source={source}&target=framenet"
    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        first_evidence(page, url, source)
        print(f"{'ms':24}{'n':>4}{'painted':>9}{'p95':>6}{'answered':>10}{'p95':>6}")
        bodies = [body for step in steps(source, pair) for body in run(page, url, step)]
        page.close()
        first_paint(browser, url, "/", ".figures")
        first_paint(browser, url, f"/sankey?{pair}", ".sankey-link")
        crowd(url, bodies)


if __name__ == "__main__":
    print(machine())
    time_pages("propbank")
