import pytest
from playwright.sync_api import expect

from framebridge.dashboard.cookbook import RECIPES
from framebridge.jobs.queries import cypher


def run(page, query):
    page.get_by_label("A query that only reads").fill(query)
    page.keyboard.press("Control+Enter")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.question)
def test_each_example_has_an_answer(workspace, recipe):
    assert cypher(workspace, recipe.query)


def test_an_answer_is_a_table_a_file_and_an_address(tab):
    page = tab.visit("/cypher")
    run(
        page,
        "MATCH (f:Frame {id: 'framenet:Sleep'}) RETURN f.name, '=1+1' AS `<i>x`, ['자다'] AS l",
    )
    expect(page.get_by_role("gridcell")).to_have_text(["Sleep", "=1+1", '["자다"]'])
    page.reload()
    expect(page.get_by_role("columnheader")).to_have_text(["f.name", "<i>x", "l"])
    assert tab.download_rows("Save as CSV")[1] == ["Sleep", "'=1+1", '["자다"]']


def test_paths_are_drawn(tab):
    page = tab.visit("/cypher")
    page.get_by_role("link", name="What is related to a frame?").click()
    ids = page.locator("#cypher-graph").evaluate(
        "e => e._cyreg.cy.nodes().map(n => n.data().label)"
    )
    assert {"framenet:Commerce_buy", "framenet:Getting"} <= set(ids)


def test_writes_are_refused_and_rows_are_limited(tab, workspace):
    page = tab.visit("/cypher")
    run(page, "CREATE (:Intruder)")
    expect(page.get_by_role("alert")).to_contain_text("Only queries that read")
    assert cypher(workspace, "MATCH (n:Intruder) RETURN n") == []
    run(page, "UNWIND range(1, 5000) AS n RETURN n")
    expect(page.get_by_text("the first 1,000 rows")).to_be_visible()
