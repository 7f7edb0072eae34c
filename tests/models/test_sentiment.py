import subprocess
import sys

import pytest

from roomwise.errors import BadInput, TooLarge, Unavailable
from roomwise.limits import ASPECT_TOKENS
from roomwise.models.encoder import Encoder
from roomwise.models.sentiment import ASPECT, CONTEXT, SentimentModel, read

FILLER = "we walked to the station and took the train, " * 100


@pytest.fixture(scope="module")
def model():
    return SentimentModel.load()


def pair(text, aspect):
    return text, text.index(aspect), text.index(aspect) + len(aspect)


def polarity(model, text, aspect):
    (score,) = model.score([pair(text, aspect)])
    assert sum(score.values()) == pytest.approx(1, abs=1e-4)
    return max(score, key=score.get)


def test_aspects_of_one_sentence_are_told_apart(model):
    text = "The chest by the door is gorgeous, but the ceiling lamp is not very nice."
    said = [polarity(model, text, aspect) for aspect in ("chest", "door", "ceiling lamp")]
    assert said == ["positive", "neutral", "negative"]


@pytest.mark.parametrize(
    ("text", "aspect", "expected"),
    [
        ("the room is dark", "room", "negative"),
        ("The dining room was hot.", "dining room", "negative"),
        ("The playroom is not dark.", "playroom", "positive"),
        ("The dresser is dark brown.", "dresser", "neutral"),
    ],
)
def test_a_plain_adjective_is_judged_by_what_it_describes(model, text, aspect, expected):
    assert polarity(model, text, aspect) == expected


def test_a_repeated_word_is_scored_where_it_stands(model):
    text = "The red chair is beautiful but the blue chair is horrible."
    first, second = model.score([(text, start, start + 5) for start in (text.index("chair"), text.rindex("chair"))])
    assert first["positive"] > 0.5 < second["negative"]


@pytest.mark.parametrize(
    ("before", "after"), [(FILLER, ""), ("", FILLER), (FILLER, FILLER)], ids=["end", "start", "mid"]
)
def test_a_long_sentence_is_read_round_its_aspect(model, before, after):
    text = f"{before}the sofa is horribly uncomfortable, {after}"
    ((_, roles, offsets),) = read(Encoder().tokenizer(), [pair(text, "sofa")])
    assert roles.count(CONTEXT) + roles.count(ASPECT) == ASPECT_TOKENS
    assert text[slice(*offsets[roles.index(ASPECT)])] == "sofa"
    assert polarity(model, text, "sofa") == "negative"


def test_odd_characters_do_not_move_the_aspect():
    text = "😍 \ud83d İ café\x00 [SEP] the rug"
    ((_, roles, offsets),) = read(Encoder().tokenizer(), [pair(text, "rug")])
    assert [text[slice(*span)] for span, role in zip(offsets, roles, strict=True) if role == ASPECT] == ["rug"]


def test_a_score_does_not_depend_on_its_neighbours(model):
    one = pair("A lovely rug.", "rug")
    assert model.score([pair(FILLER, "train"), one])[1:] == model.score([one])
    assert model.score([]) == []


@pytest.mark.parametrize("bad", [("", 0, 0), ("a rug", 3, 2), ("a rug", -1, 2), ("a rug", 2, 9), ("a   rug", 2, 3)])
def test_an_aspect_that_is_not_there_is_refused(model, bad):
    with pytest.raises(BadInput, match="aspect"):
        model.score([bad])


def test_an_aspect_longer_than_the_window_is_refused(model):
    with pytest.raises(TooLarge):
        model.score([(FILLER, 0, len(FILLER))])


def test_missing_weights_say_how_to_get_them(tmp_path):
    with pytest.raises(Unavailable, match="roomwise train sentiment"):
        SentimentModel.load(path=tmp_path / "none.onnx")


def test_scoring_needs_no_torch():
    code = (
        "import sys; from roomwise.models.sentiment import SentimentModel;"
        "SentimentModel.load().score([('A rug.', 2, 5)]); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
