import pytest
import torch
from transformers import BertConfig, BertModel

from roomwise.models.dualgcn import Design, DualGCN
from roomwise.models.sentiment import ASPECT, CONTEXT, FRAME, PADDING

IDS = torch.tensor([[1, 5, 6, 7, 8, 2, 6, 2]])
ROLES = torch.tensor([[FRAME, CONTEXT, ASPECT, CONTEXT, CONTEXT, FRAME, FRAME, FRAME]])


def network(**switches):
    torch.manual_seed(0)
    config = BertConfig(vocab_size=10, hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=16)
    return DualGCN(BertModel(config), Design(width=8, **switches)).eval()


@pytest.mark.parametrize("syntax", [True, False])
@pytest.mark.parametrize("semantics", [True, False])
def test_padding_changes_nothing(syntax, semantics):
    model = network(syntax=syntax, semantics=semantics)
    plain = model(IDS, ROLES)
    padded = model(*(torch.nn.functional.pad(each, (0, 3), value=PADDING) for each in (IDS, ROLES)))
    torch.testing.assert_close(padded.logits, plain.logits)
    torch.testing.assert_close(padded.penalty, plain.penalty)


def test_a_head_is_a_word_of_the_sentence_or_the_root():
    chances = network()(IDS, ROLES).arcs.softmax(-1)[0]
    assert (chances[:, :5] > 0).all()
    assert (chances[:, 5:] == 0).all()


def test_each_regulariser_adds_to_the_penalty():
    def penalty(**weights):
        return network(**weights)(IDS, ROLES).penalty.item()

    assert penalty(orthogonal=0, differential=0) == 0
    assert 0 < penalty(orthogonal=0) < penalty()
    assert 0 < penalty(differential=0) < penalty()


def test_sentiment_trains_both_graphs_and_leaves_the_parser_alone():
    model = network()
    output = model(IDS, ROLES)
    (output.logits[0, 0] + output.penalty).backward()
    untouched = {name.split(".")[0] for name, weight in model.named_parameters() if weight.grad is None}
    assert untouched - {"encoder"} == {"arcs"}
