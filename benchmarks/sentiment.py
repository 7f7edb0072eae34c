"""Aspect sentiment, as accuracy / macro-F1.

    python -m benchmarks.sentiment            the shipped model against simple baselines, and its speed
    python -m benchmarks.sentiment ablations  trains throwaway models with parts switched off (by default, wants a GPU)
    python -m benchmarks.sentiment export     rebuilds the model in a scratch folder: ONNX against torch

`ablations --help` lists the options that size a run for a processor.
Each run's epoch is chosen on validation. SemEval has no such part, so a tenth of its training sentences serves.
"""

import argparse
import re
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from benchmarks import DATA
from roomwise.models.dualgcn import Design, DualGCN
from roomwise.models.sentiment import SentimentModel
from roomwise.training import sentiment as recipe
from roomwise.training._files import rows
from roomwise.training.sentiment.examples import Example, hold_out, labelled, load, parsed
from roomwise.training.sentiment.export import export
from roomwise.training.sentiment.fitting import Plan, Table, fit, marks, predict, tokenizer_of

MAMS, SEMEVAL, HOTELS = (DATA / "text" / f"absa-{name}" for name in ("mams", "semeval14", "hotels"))
DESIGNS = {
    "DualGCN": Design(),
    "no regularisers": Design(orthogonal=0, differential=0),
    "SynGCN alone": Design(semantics=False),
    "SemGCN alone": Design(syntax=False),
    "encoder alone": Design(syntax=False, semantics=False),
}
PLANS = {
    "SemEval": Plan("FacebookAI/roberta-base", epochs=8, rate=2.5e-5),
    "MAMS": recipe.PLAN,
}
SETTINGS = {"encoder": str, "epochs": int, "rate": float, "frozen": int}  # of a Plan


def splits(name: str) -> tuple[list[Example], list[Example], list[Example]]:
    if name == "MAMS":
        return parsed(load(MAMS / "train.jsonl.gz")), load(MAMS / "val.jsonl"), load(MAMS / "test.jsonl")
    training, validation = hold_out(load(SEMEVAL / "restaurant-train.jsonl.gz"))
    return parsed(training), validation, load(SEMEVAL / "restaurant-test.jsonl")


def trial(plan: Plan, training: list[Example], validation: list[Example], test: list[Example]) -> tuple[float, float]:
    table = Table(tokenizer_of(plan.encoder), test)
    return marks(predict(fit(plan, training, validation), table), table.targets)


def ablations(options: argparse.Namespace) -> None:
    changes = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}
    for name in options.sets:
        plan, parts = replace(PLANS[name], **changes), splits(name)
        print(name, *(f"{setting}={getattr(plan, setting)}" for setting in SETTINGS), f"seeds={options.seeds}")
        for label in options.designs:
            plans = [replace(plan, design=DESIGNS[label], seed=seed) for seed in range(options.seeds)]
            runs = 100 * np.array([trial(each, *parts) for each in plans])
            print(f"  {label:18}", " / ".join(map(summary, runs.T)), flush=True)


def summary(runs: np.ndarray) -> str:
    """The mean, and the standard deviation if there are several."""
    return f"{runs.mean():.1f}" + (f" ± {runs.std(ddof=1):.1f}" if len(runs) > 1 else "")


def tests() -> dict[str, list[Example]]:
    """The hotel rows are all of OATS's about rooms, since none is trained on. M-ABSA only repeats them."""
    hotels = rows(HOTELS / "oats-train.jsonl.gz") + rows(HOTELS / "oats-test.jsonl")
    return {
        "MAMS test": load(MAMS / "test.jsonl"),
        "hotel rooms": [labelled(row) for row in hotels if row["category"].startswith("rooms#")],
        "interiors": load(Path(__file__).parent / "data" / "sentiment-test.jsonl"),
    }


def scored(model: SentimentModel, examples: Sequence[Example]) -> torch.Tensor:
    return torch.tensor([list(score.values()) for score in model.score([each.pair for each in examples])])


def words(example: Example) -> list[str]:
    """The sentence's words, and again, marked, the four on each side of the aspect."""
    text, start, end = example.pair
    before, aspect, after = (
        re.findall(r"[\w']+", part.lower()) for part in (text[:start], text[start:end], text[end:])
    )
    return [*before, *after, *(f"<{w}" for w in before[-4:]), *(f"={w}" for w in aspect), *(f">{w}" for w in after[:4])]


def report(label: str, scores: torch.Tensor, examples: Sequence[Example]) -> None:
    targets = torch.tensor([example.target for example in examples])
    polar = targets[:, 1] == 0
    three, two = marks(scores, targets), marks(scores[polar][:, ::2], targets[polar][:, ::2])
    print(f"  {label:20} {three[0]:.1%} / {three[1]:.1%}    positive against negative {two[0]:.1%} / {two[1]:.1%}")


def shipped() -> None:
    model, (training, _) = SentimentModel.load(), recipe.gather(DATA)
    baseline = make_pipeline(TfidfVectorizer(analyzer=words), LogisticRegression(C=3, max_iter=1000))
    baseline.fit(training, [np.argmax(example.target) for example in training])
    for name, examples in tests().items():
        print(f"{name} ({len(examples)})")
        shares = torch.tensor([example.target for example in examples]).mean(0)
        report("commonest label", shares.expand(len(examples), -1), examples)
        report("bag of words", torch.tensor(baseline.predict_proba(examples)), examples)
        report(model.version, scored(model, examples), examples)
    times = []
    for example in load(MAMS / "val.jsonl")[:300]:
        start = time.perf_counter()
        model.score([example.pair])
        times.append(1000 * (time.perf_counter() - start))
    print(f"One MAMS sentence, warm: median {np.median(times):.1f} ms, 95th percentile {np.percentile(times, 95):.1f}")


def agreement(network: DualGCN, model: SentimentModel, examples: Sequence[Example]) -> float:
    logits = predict(network, Table(tokenizer_of(recipe.PLAN.encoder), examples))
    return marks(scored(model, examples), logits)[0]


def exported() -> None:
    training, validation = recipe.gather(DATA)
    network = fit(recipe.PLAN, parsed(training), validation)
    with tempfile.TemporaryDirectory() as folder:
        export(network, path := Path(folder, "sentiment.onnx"))
        print(f"The same label on {agreement(network, SentimentModel.load(path=path), validation):.1%} of validation")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.set_defaults(run=lambda _: shipped())
    commands = parser.add_subparsers()
    commands.add_parser("export").set_defaults(run=lambda _: exported())
    trials = commands.add_parser("ablations")
    trials.set_defaults(run=ablations)
    trials.add_argument("--sets", nargs="+", choices=PLANS, default=list(PLANS))
    trials.add_argument("--designs", nargs="+", choices=DESIGNS, default=list(DESIGNS))
    trials.add_argument("--seeds", type=int, default=3)
    for name, kind in SETTINGS.items():
        trials.add_argument(f"--{name}", type=kind, help="in place of the set's own")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
