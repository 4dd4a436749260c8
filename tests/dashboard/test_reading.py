"""The pages that only show: Evidence, Frame, Search and Accuracy."""

import re

from playwright.sync_api import expect

from framebridge.graph.alignments import read_evaluation, read_run
from framebridge.jobs.align import align
from framebridge.jobs.explain import explain

_NODE_POSITION = """(canvas, id) => {
    canvas.scrollIntoView();
    const {x, y} = canvas._cyreg.cy.getElementById(id).renderedPosition();
    return {x, y};
}"""


def test_evidence_shows_every_method_and_colours_matching_roles_alike(tab, workspace):
    page = tab.visit("/evidence?left=propbank:buy.01&right=framenet:Commerce_buy")
    expect(page.get_by_text("gold agrees")).to_be_visible()
    expect(page.get_by_text("A Buyer gets Goods from a Seller").first).to_be_visible()
    methods = explain(workspace, "propbank:buy.01", "framenet:Commerce_buy").methods
    expect(page.locator(".methods b")).to_have_count(len(methods))
    assert set(page.locator(".methods b").all_text_contents()) == {e.method for e in methods}
    expect(page.get_by_role("cell", name="get a thing by paying for it").first).to_be_visible()

    def colour(role):
        mark = page.locator(".sentences mark", has_text=role).first
        return mark.evaluate("mark => mark.style.background")

    assert colour("ARG0") == colour("Buyer") != colour("ARG1") == colour("Goods")


def test_a_frame_shows_its_parts_and_its_relations_are_walked(tab):
    page = tab.visit("/frame?id=framenet:Commerce_buy")
    for text in ("The one who pays", "Buyer/NP/Ext Goods/NP/Obj", "nine drums", "buy.01"):
        expect(page.get_by_text(text).first).to_be_visible()
    graph = page.locator("#frame-family")
    graph.click(position=graph.evaluate(_NODE_POSITION, "framenet:Getting"))
    expect(page.get_by_role("heading", level=1)).to_contain_text("Getting")


def test_a_frame_has_matches_in_resources_that_are_not_aligned_with_its_own(tab):
    page = tab.visit("/frame?id=framenet-ko:Commerce_buy")
    expect(page.get_by_role("row", name=re.compile("propbank .* through"))).to_be_visible()


def test_a_ranking_by_one_method_is_shown_as_that(tab, workspace):
    pair = "source=framenet-da&target=framenet-ko"
    run = align(workspace, "framenet-da", "framenet-ko", ["centroid"])
    page = tab.visit(f"/accuracy?{pair}")
    expect(page.locator(".figures strong").first).to_have_text(f"{run['accuracy']:.1%}")
    tab.visit(f"/sankey?{pair}&left=frame:Commerce_buy")
    expect(tab.field("Method")).to_have_value("centroid")
    page.get_by_role("link", name="Evidence").first.click()
    expect(page.get_by_text("Rank 1 by centroid")).to_be_visible()
    expect(page.locator(".methods b")).to_have_text(["centroid"])


def test_a_missing_frame_leads_to_search(tab):
    page = tab.visit("/frame?id=framenet:Nothing")
    expect(page.locator(".empty").get_by_role("link", name="Search")).to_be_visible()


def test_search_by_keyboard_forgives_a_typo_and_groups_by_resource(tab):
    page = tab.visit("/")
    page.keyboard.press("/")
    page.keyboard.type("PURCHSE\n")
    expect(page.get_by_text("These come close")).to_be_visible()
    expect(page.get_by_role("heading", name="framenet en")).to_be_visible()

    page.get_by_label("A word in any language").fill("사다")
    expect(page.locator("#search-results h2")).to_have_text(["framenet-ko ko"])
    page.reload()
    page.get_by_role("link", name="Commerce_buy").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Commerce_buy framenet-ko")


def test_accuracy_says_what_was_hidden(tab, workspace):
    run = read_run(workspace.graph, "framenet-da", "framenet")
    evaluation = read_evaluation(workspace.graph, run["id"])
    page = tab.visit("/accuracy?source=propbank&target=framenet")
    tab.choose("Pair", "framenet-da → framenet")
    expect(page.get_by_text(evaluation["why_hidden"])).to_be_visible()
    tab.choose("Highlight", "synset")
    expect(page).to_have_url(re.compile("method=synset"))


def test_an_error_leads_to_its_evidence(tab, workspace, tmp_path):
    (gold := tmp_path / "gold.csv").write_text("Commerce_buy,Killing\n")
    align(workspace, "framenet-ko", "framenet-da", ["centroid"], gold=gold)
    page = tab.visit("/accuracy?source=framenet-ko&target=framenet-da")
    page.get_by_role("heading", name="Errors").scroll_into_view_if_needed()
    page.locator("#accuracy-errors").get_by_role("link", name="Killing").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Commerce_buy → Killing")
