from framebridge.ogm import Alignment, Frame, LexicalUnit, Resource, repository
from tests import trade


def test_objects_lead_from_a_word_to_its_aligned_frames_and_roles(empty):
    trade.fill(empty).graph.write("CREATE (:Frame {id: 'butik:Køb'})")  # someone else's
    graph = repository(empty)

    (frame,) = Frame.match(graph, "butik:Køb")
    assert list(LexicalUnit.match(graph).where(lemma="købe").first().frames) == [frame]
    assert {unit.lemma for unit in frame.units} == {"købe", "indkøbe"}
    assert {other.name: frame.aligned.get(other, "score") for other in frame.aligned} == {
        "Commerce_buy": 0.9,
        "Getting": 0.06,
    }
    assert {role.name: {other.name for other in role.aligned} for role in frame.roles} == {
        "Køber": {"Buyer", "Recipient"},
        "Vare": {"Goods"},
    }
    assert len(graph.get(Resource, "shop").frames) == 4
    assert [(run.source, run.target) for run in graph.match(Alignment)] == [("butik", "shop")]
