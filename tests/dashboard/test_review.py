import re

from playwright.sync_api import expect

from framebridge.graph.alignments import read_run
from framebridge.jobs.verdicts import verdicts

REVIEW = "/review?source=propbank&target=framenet"
BUY = f"{REVIEW}&frame=buy.01&candidate=Commerce_buy"


def saved(workspace):
    return [(*verdict.frames, verdict.decision, verdict.note) for verdict in verdicts(workspace)]


def press(page, key):
    with page.expect_response("**/_dash-update-component*"):
        page.keyboard.press(key)
    expect(page.locator("[data-dash-is-loading]")).to_have_count(0)


def test_verdicts_by_key_are_saved_undone_and_exported(tab, workspace):
    page = tab.visit(BUY)
    page.keyboard.type("c=1+1 <b>bare</b>\n")
    press(page, "b")
    expect(page.get_by_text("1 verdict saved")).to_be_visible()
    assert saved(workspace) == [("buy.01", "Commerce_buy", "broader", "=1+1 <b>bare</b>")]
    expect(page.get_by_label("Note")).to_have_value("")
    assert b"broader\t'=1+1 <b>bare</b>" in tab.download("Export TSV")
    assert b"skos:broadMatch" in tab.download("Export SSSOM")

    press(page, "x")
    expect(page.get_by_text("2 verdicts saved")).to_be_visible()
    assert saved(workspace)[1][1:3] == ("", "no_match")
    press(page, "u")
    expect(page.get_by_text("1 verdict saved")).to_be_visible()

    tab.visit(f"{REVIEW}&kind=decided")
    expect(page.get_by_text("=1+1 <b>bare</b>")).to_be_visible()
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_text("0 verdicts saved")).to_be_visible()
    assert saved(workspace) == []


def test_a_rejection_offers_the_next_candidate_and_any_frame_can_be_chosen(tab, workspace):
    page = tab.visit(BUY)
    chosen = page.locator("#review-candidates [aria-current=true]")
    press(page, "r")
    expect(chosen.locator("kbd")).to_have_text("2")
    press(page, "3")
    expect(chosen.locator("kbd")).to_have_text("3")
    page.keyboard.type("oreve")
    page.get_by_role("option", name="Revenge").click()
    expect(chosen).to_contain_text("Revenge")
    expect(tab.field("Another frame")).not_to_be_focused()
    expect(page).to_have_url(re.compile("candidate=Revenge"))
    page.reload()
    expect(chosen).to_contain_text("Revenge")
    press(page, "a")
    assert [row[1:3] for row in saved(workspace)] == [
        ("Commerce_buy", "reject"),
        ("Revenge", "accept"),
    ]


def test_keys_work_on_a_cyrillic_layout(tab, workspace):
    page = tab.visit(BUY)
    page.locator("body").dispatch_event("keydown", {"key": "ф", "code": "KeyA"})
    expect(page.get_by_text("1 verdict saved")).to_be_visible()
    assert saved(workspace) == [("buy.01", "Commerce_buy", "accept", "")]


def test_two_tabs_lose_none_of_each_others_verdicts(open_tab, workspace):
    first, second = open_tab().visit(BUY), open_tab().visit(BUY)
    press(first, "a")
    press(second, "n")
    expect(second.get_by_text("replaces the verdict")).to_be_visible()
    press(first, "u")
    expect(first.get_by_text("Another tab has changed")).to_be_visible()
    assert saved(workspace) == [("buy.01", "Commerce_buy", "narrower", "")]
    press(second, "u")
    assert saved(workspace) == [("buy.01", "Commerce_buy", "accept", "")]


def test_retraining_keeps_verdicts_and_the_note_being_typed(tab, workspace):
    old = read_run(workspace.graph, "framenet-fr", "framenet")
    page = tab.visit("/review?source=framenet-fr&target=framenet&frame=Commerce_buy")
    press(page, "a")
    page.get_by_label("Note").fill("half a thought")
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator("#banner")).to_contain_text("is aligned", timeout=120_000)
    new = read_run(workspace.graph, "framenet-fr", "framenet")
    assert new["id"] != old["id"]
    assert (new["using"], new["methods"]) == (old["using"], old["methods"])
    assert len(saved(workspace)) == 1
    expect(page.get_by_label("Note")).to_have_value("half a thought")
