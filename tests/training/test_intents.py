from roomwise.agents.planner import sentence
from roomwise.agents.planner.parser import Parser
from roomwise.models.encoder import Encoder
from roomwise.models.intents import IntentModel, fingerprint
from roomwise.training import intents


def test_the_shipped_weights_were_fitted_to_the_shipped_examples(ontology):
    assert IntentModel.load().trained_on == fingerprint(intents.examples(ontology)), "run: roomwise train intents"


def test_a_fitted_model_survives_saving_and_generalises(ontology, tmp_path):
    rows = [row for row in intents.examples(ontology) if row[0] in ("count", "distance", "off-topic")]
    encoder = Encoder()
    intents.fit(ontology, encoder, rows[::2]).save(tmp_path / "weights")
    model = IntentModel.load(tmp_path / "weights")
    parser = Parser(ontology, frozenset(model.everyday))
    right = [model.rank(sentence(parser.parse(text)), encoder)[0][0] == intent for intent, text in rows[1::2]]
    assert sum(right) / len(right) > 0.85
