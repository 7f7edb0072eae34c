"""Learns a classifier from any labelled nodes. Importing this needs nothing from the `train` extra."""

from collections.abc import Hashable, Sequence

from roomwise import extras
from roomwise.models.classifier import Classifier, Example
from roomwise.models.encoder import Encoder
from roomwise.models.search import Method
from roomwise.training.classifier.report import Report, Scores

__all__ = ["Report", "Scores", "learn"]


def learn(
    examples: Sequence[Example],
    labels: Sequence[str],
    encoder: Encoder,
    seed: int = 0,
    method: Method | None = "sa+ga",
    groups: Sequence[Hashable] | None = None,
) -> tuple[Classifier, Report]:
    """Examples of one group (a maker, say) are held out together; without groups, identical examples are.

    To compare methods of search on one gradient training, use `learning.Training`.
    """
    with extras.needed("train"):
        from roomwise.training.classifier.learning import Training
    return Training(examples, labels, encoder, seed, groups).finish(method)
