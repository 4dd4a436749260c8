import json

import pytest

from framebridge.errors import FramebridgeError
from framebridge.graph.guard import QueryError, run_read_only
from framebridge.jobs.queries import cypher
from tests import trade
from tests.conftest import command
from tests.stored import contents

REFUSED = {
    "CREATE (:X)": "Only queries that read",
    "MATCH (n) DETACH DELETE n": "Only queries that read",
    "MATCH (n) SET n.x = 1 RETURN n": "Only queries that read",
    "CALL () { MERGE (:X) } RETURN 1": "Only queries that read",
    "FOREACH (x IN [1] | CREATE (:X))": "Only queries that read",
    "DROP INDEX framebridge_frame_id": "Only queries that read",
    "CALL db.createLabel('X')": "Only queries that read",
    "SHOW USERS": "Only queries that read",
    "CREATE USER x SET PASSWORD 'a long password'": "Only queries that read",
    "SHOW SETTINGS": "server's settings",
    "SHOW TRANSACTIONS": "list transactions",
    "TERMINATE TRANSACTIONS 'neo4j-transaction-0'": "stop transactions",
    "CALL dbms.listConfig()": "Only queries that read|may call only",
    "CALL db.clearQueryCaches()": "Only queries that read|may call only",
    "PROFILE MATCH (n) RETURN n": "PROFILE cannot",
    "RETURN 1; CREATE (:X)": "exactly one statement",
    "MATCH (n RETURN n": "Invalid input",
    "RETURN " + "[" * 500 + "]" * 500: "brackets",
    " ": "empty",
    "RETURN 1" + " " * 100_000: "longer than",
}


def test_whatever_does_more_than_read_is_refused(empty):
    before = contents(trade.fill(empty).graph)
    for query, cause in REFUSED.items():
        with pytest.raises(QueryError, match=cause):
            cypher(empty, query)
    assert contents(empty.graph) == before


@pytest.mark.parametrize("query", ["{}", "CALL () {{ {} }} RETURN row", "RETURN 1 AS row UNION {}"])
def test_no_file_is_loaded(empty, tmp_path, query):
    file = tmp_path / "rows.csv"
    file.write_text("a,b\n")
    load = f"LOAD CSV FROM '{file.as_uri()}' AS row RETURN row"
    with pytest.raises(QueryError, match="may not load files"):
        cypher(empty, query.format(load))
    with pytest.raises(FramebridgeError, match="allow_csv_import_from_file_urls"):
        empty.graph.read(load)  # The server refuses by itself too.


def test_the_plan_is_judged_and_not_the_text(empty):
    assert cypher(empty, "// DELETE\nRETURN 'LOAD CSV; CREATE' AS `SET`") == [
        {"SET": "LOAD CSV; CREATE"}
    ]
    assert {"label": "FramebridgeStore"} in cypher(empty, "CALL db.labels()")


def test_an_endless_query_is_stopped_and_a_huge_result_cut(empty):
    endless = "UNWIND range(1, 2000000000) AS a UNWIND range(1, 2000000000) AS b RETURN "
    with pytest.raises(QueryError, match="stopped after 1 seconds"):
        cypher(empty, endless + "count(*)", seconds=1)
    answer = run_read_only(empty.graph, endless + "b", max_rows=3, seconds=60)
    assert (answer.records, answer.cut) == ([[1], [2], [3]], True)


def test_the_command_prints_any_value_as_json(empty):
    trade.fill(empty)
    query = """MATCH path = (:Role {id: 'butik:Salg#Sælger'})<--(frame)
        RETURN frame, path, date('2020-02-03') AS day, 0.0 / 0.0 AS nan"""
    (row,) = json.loads(command(empty.settings, "cypher", query, "--json").stdout)
    assert (row["frame"]["name"], row["day"], row["nan"]) == ("Salg", "2020-02-03", None)
    assert [step.get("name") for step in row["path"]] == ["Sælger", None, "Salg"]
