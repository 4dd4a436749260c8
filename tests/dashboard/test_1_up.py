"""The main path. It runs first, so that it meets `framebridge up` still at work."""

import pytest
from playwright.sync_api import expect

from framebridge.graph.alignments import read_run


@pytest.fixture
def url(up):
    return up.url


@pytest.mark.parametrize("source", ["framenet-ko", "propbank"])
def test_up_leads_to_a_sankey_diagram_and_its_accuracy(up, tab, source):
    page = tab.visit("/")
    page.get_by_role("link", name=f"{source} → framenet", exact=True).click(timeout=900_000)
    expect(page.locator(".sankey-link").first).to_be_attached()
    expect(page.locator(".annotation-text")).to_have_text([source, "framenet"])

    page.get_by_role("link", name="Accuracy").click()
    run = read_run(up.workspace.graph, source, "framenet")
    expect(page.locator(".figures strong").first).to_have_text(f"{run['accuracy']:.1%}")
    expect(page.locator("#accuracy-curves .legendtext").first).to_be_visible()
    curves = page.locator("#accuracy-curves .legendtext").all_text_contents()
    assert {"combined", "lu_translation", "synset", "centroid"} <= set(curves)
