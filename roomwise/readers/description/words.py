"""The closed classes of English that the grammar runs on. Furniture, colours and materials are the ontology's."""

from enum import Enum, auto

from roomwise.rooms.model import Relation


class Tag(Enum):
    THING = auto()
    ROOM = auto()
    SURFACE = auto()
    BULB = auto()
    PRONOUN = auto()
    COLOUR = auto()
    MATERIAL = auto()
    STYLE = auto()
    QUANTITY = auto()
    AXIS = auto()
    COMPASS = auto()
    DETERMINER = auto()
    WORD = auto()  # any word that isn't known
    ATTRIBUTE = auto()  # "colour" in "wall colour: white"
    BE = auto()
    HAVE = auto()
    WITH = auto()
    OF = auto()
    PLACE = auto()
    AND = auto()
    BUT = auto()
    OPENER = auto()
    NOT = auto()
    REMOVE = auto()
    GONE = auto()
    WISH = auto()
    WISHED = auto()
    ASK = auto()
    ELSEWHERE = auto()
    COMPLETE = auto()
    MORE = auto()
    FILLER = auto()
    STOP = auto()


NOUNS = {Tag.THING, Tag.ROOM, Tag.SURFACE, Tag.BULB, Tag.PRONOUN}
TRAITS = {Tag.COLOUR, Tag.MATERIAL, Tag.STYLE, Tag.QUANTITY, Tag.AXIS, Tag.COMPASS}
MODIFIERS = {*TRAITS, Tag.DETERMINER, Tag.WORD, Tag.ATTRIBUTE}


def _split(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",")]


_PLACES: dict[Relation | str, str] = {
    "on": "on, onto, upon, atop, on top, on top of, covering",
    "under": "under, underneath, beneath, below",
    "above": "above, over",
    "beside": """beside, next to, by, near, near to, close to, alongside, between, in between, around, round,
        surrounding, at, adjacent to, flanking, left of, right of, to the left of, to the right of, on the left of,
        on the right of, on either side, either side, on either side of, either side of, on each side of,
        each side of, on both sides of, on each side, at the side of, to the side of, at the foot of, at the end of""",
    "in_front_of": "in front, in front of, infront of",
    "behind": "behind",
    "facing": "facing, faces, face, opposite, opposite to, across from",
    "against": "against, up against, along",
    "in_corner": "in the corner, in a corner, in one corner, in the other corner, in the far corner, in corner",
    "in": "in, inside, within, in the middle of, in the centre of, in the center of",
    "from": "from, away, apart, off, to, into, towards, than, for, through",
}
_MEANINGS: dict[Tag, dict[str, str]] = {
    Tag.PLACE: _PLACES,
    Tag.DETERMINER: {
        "a": "a, an, a single, a set of",
        "some": """some, any, several, many, various, multiple, numerous, few, a few, lots of, a lot of, loads of,
            plenty of, a bunch of, a number of""",
        "the": "the, this, these, those, its, his, her, their, your",
        "my": "my, our",
        "all": "all, all the, all of the, all my, both, both of the, each, every",
        "one": "one of the, one of my, one of our",
        "another": "another, other, more, extra, additional, second, a second",
    },
    Tag.PRONOUN: {"it": "it, which, that, mine", "they": "they, them, ones", "other": "the other one, the others"},
    Tag.AND: {"and": "and, &, +, plus, as well as, along with, together with, then", "or": "or, nor, /"},
    Tag.BUT: {
        "but": "but, though, although, however, while, whereas, so, because, when, until, instead, yet",
        "except": "except, except for, apart from, other than, besides",
    },
    Tag.WISH: {
        "want": """want, wants, need, needs, would like, would love, would prefer, would quite like, wish, wishlist,
            wish list, shopping list, thinking of, thinking about, considering, planning, plan to, hoping, hope to,
            looking for, looking to, saving for, saving up for, going to get, going to add, going to put, to buy,
            to get, will buy, will get, will add, might buy, might get, might add, may get, should get, should buy,
            could do with, could use, dreaming of, dream of, fancy getting, tempted by, wanna, ordered""",
    },
    Tag.COMPLETE: {
        "all": "that is all, that is it, that is everything, that is the lot, nothing else, nothing more",
        "empty": "empty, unfurnished, vacant, nothing",
    },
}
_CLASSES = {
    Tag.BE: """is, are, was, were, be, been, being, :, =, looks, look, seems, seem, appears, appear, measures,
        measure, measuring, painted, called""",
    Tag.HAVE: "have, has, had, having, got, own, contains, contain, includes, include, including, features, holds",
    Tag.WITH: "with, w /",
    Tag.OF: "of",
    Tag.OPENER: "i, we, you, there, theres, ive, im",
    Tag.NOT: "no, not, never, neither, without, lack, lacks, lacking",
    Tag.REMOVE: """rid of, removed, remove, sold, threw out, threw away, thrown out, took out, taken out, took down,
        gave away, binned, no longer, no more, used to, instead of, replaced, swapped""",
    Tag.GONE: "gone, none, missing",
    Tag.WISHED: "would be nice, would be lovely, would be good, would be great, would help, is needed, on my wishlist",
    Tag.ASK: "what, how, why, where, if, whether, suppose, imagine",
    Tag.ELSEWHERE: """outside, outdoors, next door, in storage, in another room, in the other room, in the next room,
        in the garden, elsewhere, upstairs, downstairs, through the window, out the window, out of the window""",
    Tag.MORE: "also, bought, added, add",
    Tag.ATTRIBUTE: """colour, color, colours, colors, coloured, colored, style, size, sized, dimensions, area, material,
        finish, made of, made from, made out of, type""",
    Tag.AXIS: "width, depth, height, length",
    Tag.FILLER: """actually, really, now, still, currently, just, only, about, roughly, approx, approximately, maybe,
        perhaps, probably, completely, totally, otherwise, mostly, do, does, did, ~, x, in here, here, in total,
        approx ., in fact""",
}

WORDS: dict[tuple[str, ...], tuple[Tag, str]] = {
    **{tuple(phrase.split()): (tag, phrase) for tag, phrases in _CLASSES.items() for phrase in _split(phrases)},
    **{
        tuple(phrase.split()): (tag, meaning)
        for tag, meanings in _MEANINGS.items()
        for meaning, phrases in meanings.items()
        for phrase in _split(phrases)
    },
    **{(point,): (Tag.COMPASS, point) for point in ("north", "east", "south", "west")},
    **dict.fromkeys(((",",), ("(",), (")",), ("–",), ("—",), ("-",)), (Tag.AND, ",")),
    **{(mark,): (Tag.STOP, mark) for mark in ".!?;|•\n"},
}

# The parts of the room itself, which go through the lexicon so that plurals and typos are mended.
SHELL = {
    (Tag.ROOM, "room"): ("room", "space"),
    (Tag.SURFACE, "wall"): ("wall", "wallpaper", "paint", "paintwork"),
    (Tag.SURFACE, "floor"): ("floor", "flooring", "floorboard", "carpet", "carpeting"),
    (Tag.SURFACE, "ceiling"): ("ceiling",),
    (Tag.BULB, "bulb"): ("bulb", "light bulb", "led bulb"),
}
CONTRACTIONS = {"n't": "not", "'s": "is", "'re": "are", "'ve": "have", "'d": "would", "'m": "am", "'ll": "will"}
UNMARKED = {"dont", "doesnt", "havent", "hasnt", "isnt", "arent", "id", "thats"}  # contractions typed without a mark
AUXILIARIES = set(_split("is, are, do, does, can, could, should, would, will, has, have, shall, which, any"))
SHADES = set(_split("light, dark, pale, deep, bright, soft, muted, dusty, pastel, off, warm, cool, mid, rich, very"))
STILL_DENIES = {"even", "see", "possess"}  # "I don't even have a rug"
SCARCE = {"enough", "much", "many"}  # "not enough lamps" denies none
UNCOUNTABLE = {"lighting", "seating", "storage"}
PHOTOGRAPHS = set(_split("picture, photo, photograph, image, pic"))
KELVIN = {"warm": 2700.0, "neutral": 4000.0, "cool": 5000.0, "cold": 5000.0, "daylight": 6500.0}
OUTSIDERS = set(_split("friend, neighbour, neighbor, colleague, sister, brother, parent, mum, mom, dad, aunt, cousin"))
