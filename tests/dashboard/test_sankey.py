import re

from playwright.sync_api import expect
from plotly.graph_objects import Figure

from framebridge.dashboard.bands import Band, Diagram
from framebridge.dashboard.figures.sankey import sankey
from framebridge.dashboard.gold import AGREES
from framebridge.graph.alignments import read_frame_matches, read_run
from framebridge.jobs.verdicts import record

PROPBANK = "/sankey?source=propbank&target=framenet"


def bands(page):
    return page.locator(".sankey-link")


def frames(page):
    return page.locator(".sankey-node .node-label tspan[style*=bold]")


def test_controls_redraw_and_the_address_restores_them(tab, workspace):
    page = tab.visit(f"{PROPBANK}&left=&top=1&threshold=0")
    tab.choose("Frames of propbank", "buy.01", typed="BUY")
    expect(frames(page)).to_have_text(["buy.01", "Commerce_buy"])
    page.get_by_label("Top k").fill("2")
    expect(bands(page)).to_have_count(2)
    tab.choose("Method", "centroid")
    expect(page).to_have_url(re.compile("method=centroid"))

    page.reload()
    expect(bands(page)).to_have_count(2)
    run = read_run(workspace.graph, "propbank", "framenet")
    stored = read_frame_matches(workspace.graph, run, "buy.01")
    best = sorted((match.scores.get("centroid", 0) for match in stored), reverse=True)[:2]
    assert [float(row[2]) for row in tab.download_rows("CSV")[1:]] == best


def test_a_band_leads_to_its_evidence_and_back(tab):
    page = tab.visit(f"{PROPBANK}&left=frame:buy.01&top=1")
    tab.click_shape(bands(page).first)
    expect(page.get_by_role("heading", level=1)).to_have_text("buy.01 → Commerce_buy")
    page.go_back()
    expect(frames(page)).to_have_text(["buy.01", "Commerce_buy"])


def test_a_click_isolates_a_frame(tab):
    page = tab.visit(f"{PROPBANK}&left=frame:buy.01&left=frame:sell.01&top=1")
    expect(bands(page)).to_have_count(2)
    tab.click_shape(page.locator(".sankey-node", has_text="sell.01").locator(".node-rect"))
    expect(frames(page)).to_have_text(["sell.01", "Commerce_sell"])


def test_words_and_families_are_picked_on_either_side(tab):
    page = tab.visit(f"{PROPBANK}&left=&top=1&threshold=0")
    tab.choose("Frames of framenet", "Family of Getting", typed="gett")
    expect(frames(page).filter(has_text="Killing")).to_have_count(0)
    expect(frames(page).filter(has_text="Commerce_buy")).to_have_count(1)
    tab.choose("Frames of propbank", "Word “sleep”", typed="slee")
    expect(frames(page).filter(has_text="sleep.01")).to_have_count(1)
    tab.choose("Show", "Only between them")
    expect(page.get_by_text("No match reaches")).to_be_visible()


def test_gold_and_verdicts_colour_the_bands(tab, workspace):
    tab.visit(f"{PROPBANK}&left=frame:buy.01&top=2&threshold=0")
    assert [row[3] for row in tab.download_rows("CSV")[1:]] == ["gold agrees", "gold disagrees"]
    record(workspace, "propbank:buy.01", "framenet:Commerce_buy", "reject")
    assert tab.download_rows("CSV")[1][3] == "gold disagrees"


def test_the_neighbourhood_can_be_changed(tab):
    page = tab.visit("/sankey?source=framenet-ko&target=framenet&left=frame:Killing&top=20")
    expect(page.get_by_label("Neighbours k")).to_be_hidden()
    tab.choose("Method", "lu_neighbours")
    page.get_by_label("Cosine t").fill("1")
    expect(page.get_by_text("No match reaches")).to_be_visible()
    page.get_by_label("Cosine t").fill("0")
    page.get_by_label("Neighbours k").fill("20")
    expect(bands(page).nth(5)).to_be_attached()


def test_a_third_resource_continues_the_diagram(tab):
    page = tab.visit("/sankey?source=framenet-ko&target=framenet&left=frame:Commerce_buy")
    tab.choose("Then", "propbank")
    expect(page.locator(".annotation-text").last).to_have_text("propbank")
    expect(frames(page).filter(has_text="buy.01")).to_have_count(1)


def test_a_large_diagram_is_cut_and_says_so(tab):
    page = tab.visit(f"{PROPBANK}&left=&top=20&threshold=0&method=centroid")
    expect(page.get_by_text("The diagram is cut")).to_be_visible()
    expect(bands(page)).to_have_count(40)


def test_frames_are_glossed_and_shared_names_open_on_a_method_that_reads_words(tab):
    page = tab.visit("/sankey?source=framenet-ko&target=framenet")
    expect(tab.field("Method")).to_have_value("centroid")
    tab.visit("/sankey?source=framenet-ko&target=framenet&left=frame:Commerce_buy&top=1")
    expect(page.locator(".node-label")).to_contain_text(["사다", "buy"])


def test_the_picture_is_saved(tab):
    page = tab.visit(f"{PROPBANK}&left=frame:buy.01")
    expect(bands(page).first).to_be_attached()
    assert b"Commerce_buy" in tab.download("SVG")
    assert tab.download("PNG").startswith(b"\x89PNG")


def test_a_mistyped_address_gives_defaults_or_advice(tab):
    page = tab.visit(f"{PROPBANK}&top=many&threshold=nan&method=best&then=x&left=frame:buy.01")
    expect(page.get_by_label("Top k")).to_have_value("3")
    tab.visit("/sankey?source=verbatlas&target=framenet-ko")
    expect(page.get_by_text("framebridge align verbatlas framenet-ko")).to_be_visible()
    tab.visit("/sanky")
    expect(page.get_by_text("There is no such page")).to_be_visible()


def test_plotly_accepts_the_figure_and_reads_no_markup_in_it():
    diagram = Diagram(
        ["a", "b"], [Band("a:<b>x", "b:y", 0.5, AGREES)], set(), False, {"b:y": "<i>"}
    )
    figure = Figure(sankey(diagram, lambda place, frame: "/"))
    assert figure.data[0].node.label == ("<b>&lt;b&gt;x</b>", "<b>y</b>  &lt;i&gt;")
