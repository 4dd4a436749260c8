import json

from tests.conftest import command, settings_in


def checks(settings, status=0, **variables):
    found = json.loads(command(settings, "doctor", "--json", status=status, **variables).stdout)
    return {check["subject"]: f"{check['state']}: {check['detail']}" for check in found}


def test_a_new_workspace_is_described_and_left_alone(tmp_path):
    found = checks(settings_in(tmp_path / "home"), HF_HUB_CACHE=str(tmp_path / "models"))
    assert found["java"].startswith("ok: openjdk")
    assert found["database"].startswith("missing: Neo4j is not running")
    assert found["encoder"].startswith("missing: sentence-transformers/")
    assert not any(tmp_path.iterdir())


def test_resources_that_are_not_loaded_are_listed(empty):
    assert "lacks framenet, " in checks(empty.settings)["database"]


def test_all_faults_are_named_at_once(empty, tmp_path):
    (tmp_path / "verdicts.sssom.tsv").write_text("not\ta table of verdicts\n")
    (tmp_path / "file").touch()
    found = checks(
        settings_in(tmp_path),
        status=1,
        NEO4J_URI=empty.graph.address.uri,
        NEO4J_PASSWORD="wrong",
        FRAMEBRIDGE_DATA=str(tmp_path / "absent"),
        FRAMEBRIDGE_CACHE=str(tmp_path / "file" / "cache"),
        FRAMEBRIDGE_ENCODER=str(tmp_path / "absent"),
    )
    faults = {subject for subject, text in found.items() if text.startswith("fault")}
    assert faults == {"cache", "data folder", "database", "verdicts", "encoder"}
    assert "refused the password" in found["database"]
