"""The grammar's own words: for each pattern, its role in a question across the graph, and what it means there."""

import re
from typing import Any

# A side or price, with the words for more of it and for less. "size" is a room's area, and anything else's width.
_SCALES = {
    "size": ("big+|larg|roomi", "small|tini"),
    "width": ("wid", "narrow|slimm"),
    "height": ("tall|high", "short|low"),
    "depth": ("deep", "shallow"),
    "length": ("long", "(?!)"),
    "price": ("dear|prici|costli", "cheap"),
}
_ENDINGS = ("ifc", "usdz", "sh3d", "glb", "ply", "pcd")
_DEAR, _CHEAP = "(?:expensive|costly|pricey)", "affordable"

_TABLE: list[tuple[str, str, Any]] = [
    # Comparisons: the operator, and the field that it implies.
    (r"under|below|(?:less|fewer|lower) than|<", "op", ("<", None)),
    (r"over|above|(?:more|greater) than|exceed(?:s|ing)?|in excess of|upwards of|>", "op", (">", None)),
    (r"at most|no(?:t|thing)? (?:more than|over|above)|up ?to|within|<=|≤", "op", ("<=", None)),
    (r"at least|not? (?:less|fewer) than|>=|≥", "op", (">=", None)),
    (r"exactly|precisely|only(?= one| \d)|just(?= one| \d)", "op", ("is", None)),
    (r"(?<=[\dk] )(?:budget|to spend)(?!\W*\d)", "after", ("<=", "price")),
    (r"budget(?: of| is)?(?: only| just)?|(?:(?:can|to) (?:only )?)?spend", "op", ("<=", "price")),
    (r"(?:\w+n['’]?t|not|cannot) (?:want to )?(?:spend|pay|go) (?:more than|over|above)", "op", ("<=", "price")),
    (rf"more {_DEAR} than|less {_CHEAP} than", "op", (">", "price")),
    (rf"less {_DEAR} than|more {_CHEAP} than", "op", ("<", "price")),
    (r"(?:or|and) (?:more|over|above|up)|\+|plus(?=\W*$)", "after", (">=", None)),
    (r"(?:or|and) (?:less|fewer|under|below)|tops", "after", ("<=", None)),
    (r"between|from(?= \D?\d)", "between", None),
    (r"(?:the )?same", "same", None),
    (r"[£$€]|pounds?|quid|dollars?|bucks|euros?|gbp|usd|eur|sar|sek", "money", None),
    # Rankings: the order, and the field that it implies.
    (r"(?:the )?most|greatest|top(?= \w+est| \d)", "rank", ("highest", None)),
    (r"(?:most|more) (?:common|popular|used|frequent)(?:ly used)?|most often|commonest", "rank", ("highest", None)),
    (r"fewest|least|least (?:common|used)|rarest|emptiest", "rank", ("lowest", None)),
    (rf"most {_DEAR}|least {_CHEAP}|costs? (?:the )?most", "rank", ("highest", "price")),
    (rf"least {_DEAR}|most {_CHEAP}|costs? (?:the )?least", "rank", ("lowest", "price")),
    (r"most compact", "rank", ("lowest", "size")),
    *((word, "nth", n) for n, word in enumerate(("second|2nd", "third|3rd", "fourth|4th", "fifth|5th"), 1)),
    (r"cheap|affordable|inexpensive", "sort", ("lowest", "price")),
    (r"(?:sort|rank|order)(?:ed)?(?: them)? by|sort|rank", "sort", ("highest", None)),
    (r"how many|hw many|how mny|(?:total )?(?:number|no\.|count) of|count|tally", "total", "count"),
    (r"(?:percent(?:age)?|proportion|share|fraction|%) of", "total", "count"),
    (r"(?:(?<=cost )|(?<=come to ))together", "total", "sum"),
    (r"total(?:led)?|combined|sum|altogether|all together|add(?:s|ed)? up(?: to)?|overall", "total", "sum"),
    (r"one of (?:each|every)|(?:buy|get|order) (?:all|every)|put together|in all(?=\W*$)", "total", "sum"),
    (r"averages?|avg|mean", "total", "average"),
    (r"max(?:imum)?", "total", "max"),
    (r"min(?:imum)?", "total", "min"),
    # Fields. Those that open with "how" ask for a number.
    (r"(?:floor ?)?areas?|floor ?(?:space|size)|square (?:footage|metres|meters|feet)|sq ?m|m²|m2", "measure", "area"),
    (r"how much (?:floor )?(?:area|space)|how many (?:square \w+|sq ?(?:m|ft)|m²|m2)", "measure", "area"),
    (r"sizes?|how (?:big|large|small)", "measure", "size"),
    (r"ceilings?(?: heights?)?|headroom", "measure", "ceiling"),
    (r"(?:how )?wide|widths?", "measure", "width"),
    (r"(?:how )?deep|depths?", "measure", "depth"),
    (r"(?:how )?(?:tall|high)|heights?", "measure", "height"),
    (r"(?:how )?long|lengths?", "measure", "length"),
    (rf"price[sd]?(?: range)?|cost(?:s|ing)?|how {_DEAR}|worth|value", "measure", "price"),
    (
        r"how much(?= (?:is|are|does|do|would|will|for)\b|['’]s)(?!.*\b(?:height|width|depth|area) of)",
        "measure",
        "price",
    ),
    (r"how much", "total", "count"),
    (r"projects?|homes|houses|flats|clients|jobs|properties", "field", "project"),
    (r"(?<=which )(?:home|house|flat|client|property)", "field", "project"),
    (r"colou?r(?:s|ed)?", "field", "colour"),
    (r"materials?|made (?:of|from)(?=\W*$)", "field", "material"),
    (r"styles?", "field", "style"),
    (r"categor(?:y|ies)", "field", "category"),
    (r"(?:(?<=each )|(?<=per )|(?<=by )|(?<=which ))catalog(?:ue)?(?! (?:item|product))", "field", "catalogue"),
    (r"room types?|(?<!any )(?:types?|kinds?) of rooms?", "field", "room_type"),
    (r"(?:(?<=rooms of each )|(?<=rooms by )|(?<=rooms per ))(?:type|kind)", "field", "room_type"),
    (r"(?:(?<=different )|(?<=many )|(?<=what ))(?:kinds|types|sorts)", "field", "kind"),
    (r"who", "field", "who"),
    # What a room was read from.
    (r"(?:(?<=most )|(?<=fewest ))photo(?:graph)?s", "measure", "photos"),
    (r"photo(?:graph)?s?|photographed", "value", ("photos", None)),
    *((rf"\.?{ending}(?: files?| models?)?", "part", ("file", f".{ending}")) for ending in _ENDINGS),
    # Nouns.
    (r"rooms?|spaces|where(?:abouts)?|anywhere", "room", None),
    (r"things?|items?|objects?|pieces?|stuff|anything|something|everything|options?", "thing", None),
    (r"products?|listings?|skus?", "product", None),
    (r"walls?|painted", "surface", "wall_"),
    (r"floors?|flooring", "surface", "floor_"),
    # Where to look.
    (r"catalog(?:ue)?s?|price ?list|for sale|in stock|on offer|buy|purchase|(?<!in )order", "shop", None),
    (r"sells?|sold|stocks?|stocked|carry|offers?|available|(?:the|our) range|(?:do )?you (?:have|got)", "shop", None),
    (r"comes? in(?=\W*$)", "shop", None),
    (r"across|(?:in )?(?:the|my|our) (?:whole |entire )?(?:graph|database|portfolio)|stored|saved", "wide", None),
    (r"my|our|(?:i|we)(?:['’]ve)? (?:have|own|got|use[d]?|put|specif\w+)", "own", None),
    (r"(?:of )?(?:those|these)|(?<!in )(?:of )?them|they|(?<=which )ones?|(?<=est )ones?|ones", "those", None),
    (r"(?:what|how) about", "instead", None),
    # Logic.
    (r"no|not|without|w/o|lack(?:s|ing)?|missing|neither|zero|none|except|excluding|other than|apart from", "not", 0),
    (r"(?:do|does|is|are|has|have)n['’]?t|(?:are|is) short of|outside(?: of)?|(?:anything )?but(?= for)", "not", 0),
    (r"non", "non", None),
    (r"or|nor|/", "or", None),
    (r"and|&|but|as well as|plus", "and", None),
    (r",", "comma", None),
    (r"all|every|each|per", "every", None),
    (r"in (?:(?:sq\.?|square) ?)?(?:ft|feet|inches|[cm]?m[²2]?|(?:centi)?met(?:re|er)s)", "filler", None),
    (r"called|named", "called", None),
]
for _field, _stems in _SCALES.items():
    for _stem, _op, _other, _order in zip(_stems, "><", "<>", ("highest", "lowest"), strict=True):
        _TABLE += [
            (rf"(?:{_stem})er than", "op", (_op, _field)),
            (rf"not? (?:{_stem})er than", "op", (_other + "=", _field)),
            (rf"or (?:{_stem})er", "after", (_op + "=", _field)),
            (rf"(?:{_stem})e(?:st|r(?=\W*$| ceiling))", "rank", (_order, _field)),
        ]

GRAMMAR = [
    (re.compile(rf"(?:(?<![^\W\d])|(?=\W))(?:{pattern})(?:(?![^\W\d])|(?<=\W))", re.I), role, meaning)
    for pattern, role, meaning in _TABLE
]
_FILLERS = """
a an the any some of in on at to for from by with w within inside among them am is are was were be been being
do does did has
have having had got get there that which what whats s ve m d ll re i we you me us it its their show list find give
tell name see search look looking display know remember remind check want wants need needs like please pls can could
would will just only also both either still currently now then so ok okay hey hi quick question thanks contain
contains containing include includes including feature features featuring hold holds use used uses using made make
makes making designed come comes kind kinds sort sorts type types different distinct separate single as than whose
whether if one least ever else even really actually located found placed put upholstered finished furnished measure
measuring measures first full whole entire client customer trying m2 go going done let after take takes up altogether
across right exist exists out about around roughly approx approximately yet already came imported
"""
FILLERS = frozenset(_FILLERS.split())
# These ask for an opinion, a change or general knowledge, or are about the room in hand.
ELSEWHERE = re.compile(
    r"\b(?:should|suits?|suitable|(?:go(?:es)?|works?|looks?) (?:with|well|in|good)|best|better|good|ideas?|tips?"
    r"|advice|advise|recommend\w*|suggest\w*|how (?:to|do|can|would|far)|why|feels?|typical(?:ly)?|standard"
    r"|usual(?:ly)?|normal(?:ly)?|general(?:ly)?|ideal|what if|help|ways?|here|(?:this|that) (?:room|one|space)"
    r"|is (?:this|it)|versus|vs|compare\w*|difference|decorat\w+|arrange|improve|move|replace|swap|remove|delete"
    r"|paint|add(?! up)|for (?:\w+ ){0,2}\w*(?:rooms|kitchens|spaces|offices)|next to|beside|near(?:est)?|closest"
    r"|behind|facing|search|look through|similar|notes|documents?|this is|room (?:left|for)|shops?|fair"
    r"|don['’]t want(?! to (?:spend|pay))|where (?:is|does|would) an?"
    r"|did (?:I|we) (?:buy|order|pay)|did (?:the|my|it|this)|catalog\w* for an?)\b",
    re.I,
)
