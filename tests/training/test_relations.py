import numpy as np
import pytest
import torch

from roomwise.models import relations
from roomwise.models.encoder import Encoder
from roomwise.models.relations import HEADS, Label
from roomwise.training.relations.examples import macro_f1
from roomwise.training.relations.fitting import Features, fit
from roomwise.training.relations.writing import Writer


def test_the_official_score_leaves_out_other_and_minds_the_direction():
    a, b, other = Label("A"), Label("B"), Label("Other")
    assert macro_f1([a, a, b, other], [a, Label("A", backward=True), b, other]) == pytest.approx((0.5 + 1) / 2)


def test_written_sentences_have_every_label_and_no_slot_left(ontology):
    examples = Writer(ontology).examples(500)
    assert {label for example in examples for _, label in example.pairs} == set(HEADS["interiors"])
    assert not [e.text for e in examples if "|" in e.text or "/" in e.text or "k1" in e.text.lower()]


def test_tokens_know_their_characters():
    tokens = Encoder().tokens("A chesterfield in bouclé")
    start, end = tokens.covering((18, 24))
    assert (tokens.offsets[start][0], tokens.offsets[end - 1][1]) == (18, 24)
    assert len(tokens.vectors) == len(tokens.offsets)


@pytest.mark.filterwarnings("ignore")  # the exporter's
def test_the_exported_network_agrees_with_the_trained_one(ontology, tmp_path, monkeypatch):
    encoder, examples = Encoder(), Writer(ontology).examples(3)
    features = Features(examples, encoder)
    network = fit(features, features, steps=3)
    network.export(path := tmp_path / "relations.onnx")
    monkeypatch.setattr(relations, "SHIPPED", path)
    monkeypatch.setattr(relations, "_session", relations._session.__wrapped__)
    tokens, spans, length = features.inputs(torch.arange(len(features.labels)))  # padded, where ONNX's input isn't
    expected = network(tokens.float(), spans, length)[0].exp().detach()
    exported = [relations.probabilities(text, [pair for pair, _ in pairs], encoder) for text, pairs in examples]
    assert np.concatenate(exported) == pytest.approx(expected.numpy(), abs=0.01)
    assert path.stat().st_size < 4 * 2**20
