"""What a message's words give away, whatever its intent: that it pleads for help, or speaks of money."""

import re

OPINION = re.compile(
    r"\b(what (do|does|did|would) (\w+ ){1,2}think|thoughts|opinions?|how did (i|we) do"
    r"|how('s| is| does) (it|this) look|(am i|are we) (doing|on the right)|rate (my|our|this))\b",
    re.I,
)
_PLEA = re.compile(
    r"\b(help\w*|assist\w*|advice|advise\w*|ideas?|suggest\w*|tips|critiques?|criticisms?|recommend\w*|pointers|input|feedback"
    r"|(for|any) comments|inspiration)\b",
    re.I,
)
SEEKS = re.compile(
    r"\b(where (do|should|to) (I |we )?(start|begin)|what (should|can|would|do) (I|we|you) (do|put|add|change)"
    r"|what to do|how (do|can|should|would) (I|we|you) (make|fix|improve|decorate|style|design|(re)?arrange)"
    r"|to make (my|our|this) (\w+ ){1,2}(look|feel)"
    r"|what can be done|any ?thing (I|we) can do|now what|what next|stuck|at a loss|struggling)\b",
    re.I,
)
PRODUCT = re.compile(
    r"\b(identif\w+|where\b.{0,25}\b(buy|purchase|find)|(buy|purchase) (th\w+|it|one)"
    r"|brands?(?!.new)|(?<!thrift )stores?"
    r"|shops?|(web)?sites?|name of|called|career|company)\b",
    re.I,
)
_ASIDES = re.compile(
    r"[(\[][^()\[\]]*\b(?:x-?post\w*|pics?|pictures?|photos?|album|comments?|included|inside|besides)\b[^()\[\]]*[)\]]"
    r"|\b(?:(?:please|just) )?(?:sorry|excuse|ignore|pardon|forgive|look (?:over|past)|(?:don'?t|never) mind)"
    r"(?: for| about)? (?:the|my|our)\b[^.,;!?]*",
    re.I,
)
WEIGHS_PAINT = re.compile(r"\bshould (I|we) (re)?paint\b", re.I)  # it asks for a verdict, and supposes nothing
_STUCK = re.compile(
    r"\b(?:(?:I|we) )?(?:just |really )?(?:can['’]?t|cannot) (?:seem to )?(?=decide|figure out|choose|pick|agree)", re.I
)
BUDGET = re.compile(r"\b(budget|spend)\b", re.I)
COLOUR = re.compile(r"\b(colou?rs?|shade of|paint\w*|palette|scheme)\b", re.I)
FIGURE = re.compile(r"\bhow (high|low|far|wide|long|deep|tall|many|much|close)\b", re.I)
_SENTENCE = re.compile(r"(?<=[?!])\s+|(?<=\.)(?<!\bsq\.)(?<!\bapprox\.)(?<!\be\.g\.)\s+(?=\D)|\s*\n\s*")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE.split(text.strip()) if sentence]


def pleads(text: str) -> bool:
    """Whether it asks for help or an opinion in so many words."""
    return bool(_PLEA.search(text) or OPINION.search(text))


def seeks(text: str) -> bool:
    """Whether it asks for help, or asks what to do."""
    return pleads(text) or bool(SEEKS.search(text))


def without_asides(text: str) -> str:
    """A plea without its apologies and its notes on photos and cross-posts, which name no subject."""
    text = _STUCK.sub("help me ", text)  # its "can't" rules nothing out
    return (_ASIDES.sub("", text).strip() or text) if seeks(text) else text


def is_open(text: str) -> bool:
    """Whether it asks what to do, and so neither orders nor supposes a change."""
    return bool(SEEKS.search(text)) and "if" not in text.lower().split()
