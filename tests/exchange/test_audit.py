import json

from framebridge.jobs.audit import Finding, audit, review_queue
from framebridge.jobs.verdicts import record
from tests import trade
from tests.conftest import command

ODD = f"butik:{trade.ODD}"


def queue(workspace):
    return [(f.source_id, f.target_id, f.reason) for f in review_queue(workspace, "butik", "shop")]


def test_doubted_links_and_unlinked_matches(aligned):
    doubted, unlinked = audit(aligned, "butik", "shop")
    rival = "shop:Commerce_sell", 0.85
    assert doubted == [Finding("butik:Salg", "shop:Getting", "doubted", 0.01, 2, "butik", *rival)]
    assert unlinked == [Finding("butik:Salg", "shop:Commerce_sell", "unlinked", 0.85, 1)]


def test_a_link_outside_the_stored_candidates_is_doubted(aligned):
    trade.align(aligned.graph, trade.FRAMES[1:], [])
    doubted = {f.target_id: (f.score, f.rank) for f in audit(aligned, "butik", "shop").doubted}
    assert doubted["shop:Commerce_buy"] == (None, None)


def test_verdicts_move_the_queue_on(aligned):
    assert queue(aligned) == [
        ("butik:Salg", "shop:Commerce_sell", "unlinked"),
        ("butik:Salg", "shop:Getting", "doubted"),
        (ODD, "shop:Commerce_pay", "undecided"),
        ("butik:Hygge", "shop:Getting", "undecided"),
    ]
    record(aligned, "butik:Salg", "shop:Commerce_sell", "accept")
    record(aligned, "butik:Salg", "shop:Getting", "reject")
    record(aligned, ODD, "shop:Commerce_pay", "reject")
    record(aligned, "butik:Hygge", "shop", "no_match")
    assert queue(aligned) == [(ODD, "shop:Commerce_buy", "undecided")]


def test_the_command(aligned):
    assert "doubts: 1 shown of 1" in command(aligned.settings, "audit", "butik", "shop").stdout
    found = json.loads(command(aligned.settings, "audit", "butik", "shop", "--json").stdout)
    assert found["unlinked"][0]["target_id"] == "shop:Commerce_sell"
    refused = command(aligned.settings, "audit", "shop", "butik", status=1)
    assert "framebridge align shop butik" in refused.stderr
