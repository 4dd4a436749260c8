import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framebridge.alignment.context_encoder import ContextEncoder, marked
from framebridge.alignment.encoder import Encoder
from framebridge.alignment.matrices import unit_length
from framebridge.alignment.methods import METHODS
from framebridge.alignment.methods.context import SENTENCES_PER_UNIT
from framebridge.alignment.pair import Pair
from framebridge.model import Annotation, Frame, Lexicon, Resource, Sentence, Span
from framebridge.settings import Settings

SETTINGS = Settings.from_environment()
ENCODER = Encoder(SETTINGS.encoder, SETTINGS.cache)
CONTEXT = ContextEncoder(SETTINGS.context_encoder, SETTINGS.cache)

# "fire" has one vector as a lemma, but two meanings in its sentences.
ENGLISH = {
    "Firing": {"fire": ["The company will [fire] two workers.", "Her boss [fired] her."]},
    "Shooting": {"fire": ["The soldiers [fire] their guns.", "He [fired] a bullet at the wall."]},
    "Sleep": {"sleep": ["The baby [sleeps] all night."], "nap": ["I [napped] after lunch."]},
    "Empty": {},
}
PORTUGUESE = {
    "Demitir": {"demitir": ["A empresa vai [demitir] o gerente."]},
    "Atirar": {"disparar": ["O polícia [disparou] a arma."], "atirar": ["Ele [atirou] no ladrão."]},
    "Dormir": {"dormir": [f"O gato [dorme] há {n} horas." for n in range(SENTENCES_PER_UNIT + 2)]},
    "Vazio": {},
}


def lexicon(language, frames):
    sentences = [
        Sentence(
            re.sub(r"[][]", "", text),
            [Annotation(frame, lemma, "v", [Span(text.index("["), text.index("]") - 1)])],
        )
        for frame, units in frames.items()
        for lemma, texts in units.items()
        for text in texts
    ]
    resource = Resource(language, language=language)
    return Lexicon(resource, list(map(Frame, frames)), sentences=sentences)


def pair_of(**options):
    sides = lexicon("pt", PORTUGUESE), lexicon("en", ENGLISH)
    return Pair(*sides, ENCODER, ENCODER, context=CONTEXT, **options)


def unit_vectors():
    """For each side and frame, its units' vectors less the mean that `Side` takes from words."""
    source, target = (
        [
            [unit_length(CONTEXT.encode(texts[:SENTENCES_PER_UNIT]).sum(0)) for texts in u.values()]
            for u in frames.values()
            if u
        ]
        for frames in (PORTUGUESE, ENGLISH)
    )
    theirs = np.vstack(target).sum(0) / (4 + 50)
    mine = (np.vstack(source).sum(0) + 50 * theirs) / (4 + 50)
    return (
        [unit_length(np.array(units) - mine) for units in source],
        [unit_length(np.array(units) - theirs) for units in target],
    )


def test_lu_context_is_the_cosine_of_mean_units_and_tells_senses_apart():
    scores = METHODS["lu_context"].score(pair_of())(slice(None))
    source, target = (unit_length(np.array([u.mean(0) for u in side])) for side in unit_vectors())
    assert scores[:3, :3] == pytest.approx(source @ target.T, abs=1e-4)
    assert scores[:3, :3].argmax(axis=1).tolist() == [0, 1, 2]
    assert np.isnan(scores[3]).all() and np.isnan(scores[:, 3]).all()


def test_lu_context_neighbours_is_the_share_of_units_with_a_near_source_unit():
    scores = METHODS["lu_context_neighbours"].score(pair_of())(slice(None))
    source, target = unit_vectors()  # four source units, so all are among the five nearest
    expected = [[np.mean((ys @ xs.T > 0.3).any(axis=1)) for ys in target] for xs in source]
    assert scores[:3, :3] == pytest.approx(np.array(expected))
    assert scores[2, 2] == 1


def test_evidence_quotes_each_unit_in_its_first_sentence():
    working = METHODS["lu_context_neighbours"].explain(pair_of(), 0, 0)
    assert [(row[0], row[2]) for row in working.rows] == [
        ("A empresa vai [demitir] o gerente.", "The company will [fire] two workers.")
    ]


def test_hidden_examples_give_no_score():
    assert np.isnan(METHODS["lu_context"].score(pair_of(using=("words",)))(slice(None))).all()


def test_only_the_marked_words_make_the_vector():
    cat, milk, other_cat = CONTEXT.encode(
        ["The [cat] drinks milk.", "The cat drinks [milk].", "O [gato] bebe leite."]
    )
    assert cat @ other_cat > max(milk @ other_cat, milk @ cat)


@settings(derandomize=True, database=None)
@given(st.text(max_size=200), st.text("abc구", min_size=1, max_size=9), st.text(max_size=200))
def test_a_marked_text_is_one_short_line_with_one_target(before, word, after):
    text = marked(before + word + after, [Span(len(before), len(before + word))])
    assert re.findall(r"\[.*\]", text) == [f"[{word}]"]
    assert "\n" not in text and len(text) <= 82 + len(word)
