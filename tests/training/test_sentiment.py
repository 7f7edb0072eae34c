from dataclasses import replace

import pytest
import torch
from transformers import AutoTokenizer, BertConfig, BertModel

from roomwise.errors import BadInput
from roomwise.models.dualgcn import Design
from roomwise.models.encoder import Encoder
from roomwise.models.sentiment import SentimentModel, read
from roomwise.training import sentiment as recipe
from roomwise.training.sentiment import writing
from roomwise.training.sentiment.examples import hold_out
from roomwise.training.sentiment.export import export
from roomwise.training.sentiment.fitting import (
    UNKNOWN,
    Plan,
    Table,
    fit,
    heads,
    marks,
    predict,
    tokenizer_of,
    untrained,
)

EXAMPLES = writing.marked("I love the [+sofa] by the [=door] but not the [-rug].") + writing.marked("Nice [+lamp]!")


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    """On a tiny encoder with random weights."""
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    config = BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32)
    BertModel(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(recipe.PLAN.encoder).save_pretrained(folder)
    return Plan(str(folder), epochs=30, rate=1e-2, fresh_rate=1e-2, design=Design(width=16))


def test_marks_become_offsets():
    assert [(each.text[each.start : each.end], each.target.index(1)) for each in EXAMPLES[:3]] == [
        ("sofa", 0),
        ("door", 1),
        ("rug", 2),
    ]


def test_no_markup_is_left_in_the_sentences(ontology):
    whole = writing.written()
    examples = whole + writing.composed(ontology, whole, 2_000)
    assert [each.text for each in examples if set(each.text) & set("[]{}")] == []
    assert writing.composed(ontology, whole, 20) == writing.composed(ontology, whole, 20)


def test_a_sentence_is_held_out_with_all_its_aspects():
    training, validation = hold_out(writing.written())
    assert validation
    assert not {each.text for each in training} & {each.text for each in validation}


def test_a_parse_is_carried_over_to_word_pieces():
    (reading,) = read(Encoder().tokenizer(), [("rugs sag", 0, 4)])  # [CLS] rug ##s sa ##g [SEP] rug ##s [SEP]
    assert heads(reading, [(0, 5), (5, 5)]) == [UNKNOWN, 3, 1, 0, 3, *[UNKNOWN] * 4]


def test_fitting_learns_labels_and_arcs(plan):
    examples = [*EXAMPLES[:3], EXAMPLES[3]._replace(parse=[(0, 5), (5, 5), (9, 5)])]
    network, table = fit(plan, examples, examples), Table(tokenizer_of(plan.encoder), examples)
    assert marks(predict(network, table), table.targets) == (1, 1)
    assert network(table.ids, table.roles).arcs[3, 1:4].argmax(-1).tolist() == [2, 0, 2]


def test_frozen_layers_stay_as_they_were(plan):
    plan = replace(plan, epochs=2, frozen=1)
    before, after = untrained(plan).state_dict(), fit(plan, EXAMPLES, EXAMPLES).state_dict()
    changed = {name.split(".")[0] for name in before if not before[name].equal(after[name])}
    assert "classify" in changed
    assert not changed & {"encoder", "roles"}


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning", "ignore::UserWarning:torch")
def test_the_export_agrees_with_torch(plan, tmp_path):
    network = fit(replace(plan, epochs=1), EXAMPLES, EXAMPLES)
    export(network, path := tmp_path / "model.onnx")
    scores = SentimentModel.load(path=path).score([each.pair for each in EXAMPLES])
    expected = predict(network, Table(tokenizer_of(plan.encoder), EXAMPLES)).softmax(-1).cpu()
    torch.testing.assert_close(torch.tensor([list(each.values()) for each in scores]), expected, atol=0.02, rtol=0)
    assert b"site-packages" not in path.read_bytes()


def test_missing_data_is_named(tmp_path):
    for data in (None, tmp_path):
        with pytest.raises(BadInput, match="absa-mams"):
            recipe.train(data, Encoder())
