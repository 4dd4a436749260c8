"""Each format, on miniature files."""

import shutil
from dataclasses import replace

import pytest

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl import formats
from framebridge.etl.recognise import recognise
from framebridge.model import Filler, Link, Relation
from tests.etl import samples
from tests.etl.samples import DATA, FORMATS, SAMPLES, frame

each_sample = pytest.mark.parametrize("folder", SAMPLES, ids=lambda folder: folder.name)


def units(frame):
    return [(unit.lemma, unit.pos) for unit in frame.units]


def roles(frame):
    return [(role.name, role.core) for role in frame.roles]


def annotated(lexicon, start):
    """The first annotation of a sentence, as words."""
    sentence = next(s for s in lexicon.sentences if s.text.startswith(start))
    annotation = sentence.annotations[0]
    spans = {"": annotation.target} | {label.role: label.spans for label in annotation.labels}
    return {role: [sentence.text[a:b] for a, b in found] for role, found in spans.items()}


def test_every_format_has_a_sample():
    assert {format for format, _, _ in SAMPLES.values()} == set(formats.FORMATS)


@each_sample
def test_a_format_is_recognised_from_its_folder_or_its_file(folder):
    format, _, file = SAMPLES[folder]
    assert recognise(folder)[0] == recognise(folder / file)[0] == format


@each_sample
def test_a_zip_gives_what_its_folder_gives(folder, read, settings, tmp_path):
    archive = shutil.make_archive(tmp_path / "all", "zip", folder.parent, folder.name)
    zipped = read(archive, language=SAMPLES[folder][1])
    assert replace(zipped, defects=[]) == replace(read(folder), defects=[])
    assert zipped.frames or zipped.links
    assert not list(settings.cache.iterdir())


def test_a_folder_of_two_resources_is_not_guessed_at(read):
    with pytest.raises(InputError, match=r"several resources: .*berkeley-ja"):
        read(FORMATS)
    assert frame(read(FORMATS, format="swedish"), "Commerce_buy")
    with pytest.raises(FramebridgeError, match="no format 'owl'"):
        read(FORMATS, format="owl")


def test_berkeley_frames(read):
    lexicon = read(DATA / "framenet_v17")
    buy = frame(lexicon, "Commerce_buy")
    assert buy.definition == "A Buyer gets Goods from a Seller by paying Money for them."
    assert roles(buy)[1:3] == [("Goods", True), ("Seller", False)]
    assert buy.roles[0].semantic_types == ["Sentient"]
    assert units(buy) == [("buy", "v"), ("purchase", "v"), ("purchase", "n"), ("buyer", "n")]
    pairs = [("Buyer", "Recipient"), ("Goods", "Theme"), ("Seller", "Source")]
    assert Relation("Inheritance", "Commerce_buy", "Getting", pairs) in lexicon.relations


def test_berkeley_frames_from_inside_their_folder(read, monkeypatch):
    whole = read(DATA / "framenet_v17")
    monkeypatch.chdir(DATA / "framenet_v17" / "frame")
    assert read(".", language="en").relations == whole.relations


def test_berkeley_sentences_keep_gaps_and_unspoken_roles(read):
    lexicon = read(DATA / "framenet_v17")
    expected = {"": ["bought"], "Goods": ["A lamp", "that nobody liked"], "Buyer": []}
    assert annotated(lexicon, "A lamp") == expected
    valences = {a.valence() for s in lexicon.sentences for a in s.annotations if a.lemma == "buy"}
    assert {"Buyer/CNI Goods/NP/Ext", "Buyer/NP/Ext Goods/NP/Obj Seller/PP/Dep"} <= valences


def test_berkeley_with_an_index_and_without_a_file_of_relations(read):
    lexicon = read(FORMATS / "berkeley-ja")
    buy = frame(lexicon, "Commerce_buy")
    assert (buy.core_sets, buy.semantic_types) == ([["Buyer", "Goods"]], ["Event"])
    assert (units(buy), roles(buy)) == ([("買う", "v")], [("Buyer", True), ("Goods", True)])
    assert lexicon.relations == [Relation("Inheritance", "Commerce_buy", "Getting")]


def test_french_links_and_keeps_its_remarks_from_the_methods(read):
    lexicon = read(DATA / "framenet-fr")
    assert Link("mine", "FR_Giving", "framenet", "Giving", "close") in lexicon.links
    assert {link.relation for link in lexicon.links} == {"close", "narrower", "broader"}
    giving = frame(lexicon, "FR_Giving")
    assert "Adapted" in giving.note and "Adapted" not in giving.definition
    assert "Other_sense" not in [each.name for each in lexicon.frames]


def test_salsa(read):
    lexicon = read(FORMATS / "salsa")
    assert [units(each) for each in lexicon.frames] == [[("kaufen", "v")], [("Abnehmer", "n")]]
    assert roles(lexicon.frames[0]) == [("Buyer", True), ("Time", False)]
    assert annotated(lexicon, "Jörg") == {"": ["kauft"], "Buyer": ["Jörg"]}


def test_swedish(read):
    lexicon = read(FORMATS / "swedish")
    buy = frame(lexicon, "Commerce_buy")
    assert units(buy) == [("köpa", ""), ("köpa in", "")]
    assert roles(buy) == [("Buyer", True), ("Seller", False)]
    assert lexicon.links == [Link("mine", "Commerce_buy", "framenet", "Commerce_buy", "exact")]


def test_chinese_framenet(read):
    buy = frame(read(FORMATS / "chinese-framenet"), "购买")
    assert (buy.english_name, units(buy)) == ("Commerce_buy", [("买", "v")])
    assert roles(buy) == [("买方", True), ("时间", False)]


def test_chinese_propbank(read):
    buy, sell = read(FORMATS / "chinese-propbank").frames
    assert [(r.name, r.definition) for r in buy.roles][1] == ("ARG1", "thing bought")
    assert units(sell) == [("卖掉", "v")]


def test_danish(read):
    assert units(frame(read(DATA / "framenet-da"), "Getting")) == [("få", "v"), ("skaffe", "v")]


def test_dutch(read):
    (unit,) = frame(read(FORMATS / "dutch"), "commerce_buy").units
    assert (unit.lemma, unit.pos, unit.definition) == ("kopen", "v", "tegen betaling krijgen")


def test_korean(read):
    lexicon = read(DATA / "framenet-ko")
    assert units(frame(lexicon, "Getting")) == [("얻다", "v"), ("획득하다", "v")]
    found = annotated(lexicon, "민수가 빨간")
    assert (found["Buyer"], found["Goods"]) == (["민수가"], ["빨간 연을"])


def test_turkish_units_get_the_synset_that_their_wordnet_cites(read):
    (unit,) = frame(read(DATA / "framenet-tr"), "Commerce_buy").units
    assert (unit.lemma, unit.senses[0][:2]) == ("satın almak", ("02207206-v", "stated"))
    (roleset,) = read(FORMATS / "turkish-propbank").frames
    assert roleset.units == [unit]
    assert roles(roleset) == [("ARG0", True), ("ARGM-LOC", False)]


def test_propbank(read):
    lexicon = read(DATA / "propbank")
    buy = frame(lexicon, "buy.01")
    assert (buy.definition, units(buy)) == ("get by paying", [("buy", "v"), ("buying", "n")])
    link = next(x for x in lexicon.links if (x.source, x.target_resource) == ("buy.01", "framenet"))
    assert (link.target, link.roles[:2]) == ("Commerce_buy", [("ARG0", "buyer"), ("ARG1", "goods")])
    assert annotated(lexicon, "Ada bought a kite")["ARG2"] == ["from the baker"]


def test_russian_aliases_are_units(read):
    lexicon = read(DATA / "propbank-ru")
    expected = [("покупать", "v"), ("купить", "v"), ("покупка", "n")]
    assert units(frame(lexicon, "покупать.01")) == expected
    assert Link("mine", "покупать.01", "propbank", "buy.01") in lexicon.links


@pytest.mark.parametrize(("language", "expected"), [("ru", 2), ("en", 1)])
def test_the_lemma_is_a_unit_beside_aliases_that_leave_it_out(read, write, language, expected):
    path = write(
        '<frameset><predicate lemma="вести"><roleset id="вести.01" name="lead"><aliases>'
        '<alias pos="v">водить</alias></aliases></roleset></predicate></frameset>',
        "lead.xml",
    )
    lexicon = read(path, language=language)
    assert units(lexicon.frames[0]) == [("водить", "v"), ("вести", "v")][:expected]


def test_older_propbank(read):
    lexicon = read(FORMATS / "propbank-older")
    assert roles(lexicon.frames[0]) == [("ARG0", True), ("ARGM-LOC", False)]
    assert annotated(lexicon, "A Ana") == {"": ["comprou"], "ARG0": ["A Ana"]}
    assert [(x.target_resource, x.target, x.roles) for x in lexicon.links] == [
        ("verbnet", "13.5.1", [("ARG0", "Agent")]),
        ("propbank", "buy.01", []),
    ]


def test_verbatlas(read):
    lexicon = read(DATA / "verbatlas-1.1.0")
    buy = frame(lexicon, "BUY")
    assert buy.roles[0].preferences == ["human"]
    assert lexicon.synsets["02207206-v"].babelnet == "bn:00080003v"
    kinds = {f.kind for each in lexicon.frames for role in each.roles for f in role.fillers}
    assert kinds == {"implicit", "shadow"}
    link = lexicon.links[0]
    assert (link.source, link.target, link.roles[3]) == ("buy.01", "BUY", ("ARG3", "Asset"))


def test_older_verbatlas_and_nounatlas(read):
    (buy,) = read(FORMATS / "verbatlas-1.0.3").frames
    assert units(buy) == [("buy", "v")]
    assert buy.roles[0].fillers == [Filler("preference", "02207206-v", ["bn:00000001n"])]
    assert units(frame(read(FORMATS / "nounatlas"), "BUY")) == [("purchase", "n")]


def test_verbnet(read):
    lexicon = read(FORMATS / "verbnet")
    top, sub = lexicon.frames
    assert top.units[0].senses[0][:2] == ("02210855-v", "stated")
    assert [(r.name, r.preferences) for r in sub.roles] == [("Asset", []), ("Agent", ["+animate"])]
    assert lexicon.relations == [Relation("Inheritance", sub.name, top.name, [("Agent", "Agent")])]
    assert lexicon.links == [Link("mine", top.name, "framenet", "Getting")]


def test_semlink_calls_classes_by_their_names(tmp_path):
    shutil.copytree(FORMATS / "verbnet", tmp_path / "verbnet3")
    lexicon = samples.read(FORMATS / "semlink", samples.settings_in(tmp_path, tmp_path))
    assert lexicon.links == [
        Link("propbank", "buy.01", "verbnet", "get-13.5.1", roles=[("ARG0", "agent")]),
        Link("verbnet", "get-13.5.1", "framenet", "Getting", roles=[("Agent", "Recipient")]),
    ]
    assert [defect.code for defect in lexicon.defects] == ["placeholder"]
