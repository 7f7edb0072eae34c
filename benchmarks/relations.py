"""The shipped relation CNN on SemEval-2010 Task 8's test split, by the official macro-F1.

The baseline is a logistic regression on the two nouns and the words between them.
"""

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline

from benchmarks import DATA
from roomwise.models.encoder import Encoder
from roomwise.models.relations import HEADS, probabilities
from roomwise.training.relations.examples import Example, macro_f1, semeval

LABELS = HEADS["semeval"]


def words(example: Example) -> list[str]:
    text, ((first, second), _) = example.text.lower(), example.pairs[0]
    between = text[first[1] : second[0]].split()
    return [f"1:{text[slice(*first)]}", f"2:{text[slice(*second)]}", *between, f"all:{between}", f"last:{between[-1:]}"]


def main() -> None:
    train, test, encoder = semeval(DATA, "train"), semeval(DATA, "test"), Encoder()
    baseline = make_pipeline(TfidfVectorizer(analyzer=words), SGDClassifier("log_loss", alpha=1e-5, random_state=0))
    baseline.fit(train, [LABELS.index(example.pairs[0][1]) for example in train])
    guesses = {
        "words, logistic regression": baseline.predict(test),
        "relation CNN": [probabilities(text, [pairs[0][0]], encoder, "semeval").argmax() for text, pairs in test],
    }
    for name, columns in guesses.items():
        score = macro_f1([example.pairs[0][1] for example in test], [LABELS[column] for column in columns])
        print(f"{name:28} macro-F1 {100 * score:.1f} on {len(test):,} sentences")


if __name__ == "__main__":
    main()
