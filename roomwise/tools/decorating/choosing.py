"""Ranks colours for a brief, picks three that differ, and says why each one works."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from roomwise.ontology.terms import Colour, Material
from roomwise.rooms import colour
from roomwise.tools.colour.perception import heat, pair_harmony
from roomwise.tools.colour.wheel import apart
from roomwise.tools.decorating.brief import Brief
from roomwise.tools.decorating.lore import Mood, Shade, Use, convention, shades, stock, versatility

Role = Literal["quiet", "balanced", "accent"]
ROLES: tuple[Role, ...] = ("quiet", "balanced", "accent")

# Harmony alone always picks the palest colour, so it counts for less than convention.
_HARMONY, _FAVOURED, _STYLED = 0.2, 0.35, 0.55
_STRONG_CHROMA = 26.0
_SAME = 9.0  # a smaller colour difference looks like a failed match
_DISTINCT = 17.0  # between options
_OBVIOUS = 0.3  # what goes with everything says little about this room, so it is marked down
_WORTH_OFFERING = 0.6  # how far below the best an option may score and still be picked for its role


class Option(NamedTuple):
    shade: Shade
    role: Role | None


def is_neutral(code: str) -> bool:
    """Whites, greys and blacks, and the beiges and browns, which are used as they are."""
    lightness, chroma, hue = colour.lch(code)
    return chroma < colour.GREY_CHROMA or (58 < hue < 102 and chroma < (38 if lightness < 75 else 24))


def candidates(brief: Brief, family: str | None = None) -> list[Shade]:
    """What suits the thing; or the shades of one colour, or the sorts of one material. None is unwanted."""
    ontology, style = brief.ontology, brief.style
    pool = stock(brief.target.use, ontology)
    if family and (material := ontology.materials.get(family)) and not ontology.lexicon.lookup(family, Colour):
        sorts = [m for m in ontology.materials.values() if m.is_a(material.id) and m != material]
        usual = {id for use in ontology.terms(Use).values() for id in use.material}
        pool = shades(*([m for m in sorts if m.id in usual] or sorts))
    elif family:
        every = shades(*(c for c in ontology.colours.values() if c.decor and not c.basic))
        usual_ones, others = ([s for s in some if colour.is_called(s.name, family, ontology)] for some in (pool, every))
        pool = usual_ones if len(usual_ones) > 3 else others
    elif style:
        own = shades(*(ontology.colours[id] for id in style.colour))
        pool += [s for s in own if s not in pool and any(colour.difference(s.hex, p.hex) < _SAME for p in pool)]
    return [shade for shade in pool if not is_unwanted(shade, brief)]


def is_unwanted(shade: Shade, brief: Brief) -> bool:
    ontology = brief.ontology
    words = (w for w in brief.context.constraints.unwanted if ontology.lexicon.link(w, Colour, Material, typos=False))
    return any(colour.is_called(shade.name, word.replace("-", " "), ontology) for word in words)


def fit(code: str, other: str, brief: Brief) -> float:
    """How well two colours sit together. From about 0.3 up, a decorator would be happy with them."""
    usual = convention(code, other, brief.ontology)
    chroma = min(colour.lch(code).chroma, colour.lch(other).chroma)
    rivals = chroma > _STRONG_CHROMA and apart(colour.hsv(code).hue, colour.hsv(other).hue) > 25
    return usual + _HARMONY * pair_harmony(code, other) - 0.4 * rivals * (1 - usual)


def score(shade: Shade, brief: Brief) -> float:
    code, ontology = shade.hex, brief.ontology
    total = sum(seen.weight * fit(code, seen.hex, brief) for seen in brief.seen)
    total -= 0.4 * any(colour.difference(code, seen.hex) < _SAME for seen in brief.seen[:1])
    total += sum(strength * _suits(shade, mood, brief) for mood, strength in brief.moods)
    total += brief.target.use.lightness * (colour.lab(code).lightness - 60) / 200
    total += versatility(code, ontology) * (-_OBVIOUS if brief.seen else 0.6)  # knowing nothing, play safe
    if style := brief.style:
        own = shades(*(ontology.colours[id] for id in style.colour), *(ontology.materials[id] for id in style.material))
        total += _STYLED * any(shade.name == other.name for other in own)
    return total


def _suits(shade: Shade, mood: Mood, brief: Brief) -> float:
    lightness, chroma, _ = colour.lch(shade.hex)
    leaning = mood.heat * heat(shade.hex) + mood.lightness * (lightness - 60) / 60 + mood.chroma * (chroma - 18) / 50
    return leaning + _FAVOURED * any(brief.ontology.colours[id].hex == shade.hex for id in mood.colour)


def ranked(pool: Sequence[Shade], brief: Brief) -> list[tuple[Shade, float]]:
    return sorted(((shade, score(shade, brief)) for shade in pool), key=lambda pair: -pair[1])


def role_of(code: str, brief: Brief) -> Role:
    lightness, chroma, _ = colour.lch(code)
    if is_neutral(code):
        return "quiet" if lightness > 55 else "balanced"
    if brief.seen and is_kin(code, lead := brief.seen[0].hex):
        return "quiet" if chroma < colour.lch(lead).chroma + 8 and lightness > 35 else "balanced"
    return "accent" if lightness < 45 or (chroma > _STRONG_CHROMA and lightness < 80) else "balanced"


def three(pool: Sequence[Shade], brief: Brief, narrow: bool = False) -> list[Option]:
    """The best of each role, topped up with the next best. `narrow`: the pool is one family, which has no roles."""
    scores = dict(ranked(pool, brief))
    good = [shade for shade, value in scores.items() if value > max(scores.values()) - _WORTH_OFFERING]
    picked: list[Option] = []

    def differs(shade: Shade, by: float, in_hue: bool) -> bool:
        others = [option.shade.hex for option in picked]
        kin = in_hue and any(is_kin(shade.hex, other, 45) for other in others)
        return not kin and all(colour.difference(shade.hex, other) >= by for other in others)

    for shade in () if narrow else good:
        role = role_of(shade.hex, brief)
        if all(role != option.role for option in picked) and differs(shade, _DISTINCT, True):
            picked.append(Option(shade, role))
    for some, gap in ((() if narrow else good, _DISTINCT), (good, _SAME / 2), (scores, _SAME / 2)):
        for shade in some:
            if len(picked) < len(ROLES) and differs(shade, gap, gap == _DISTINCT):
                picked.append(Option(shade, None))
    return sorted(picked, key=lambda option: -scores[option.shade])


def is_kin(one: str, other: str, within: float = 25) -> bool:
    return not (is_neutral(one) or is_neutral(other)) and hue_gap(one, other) < within


def hue_gap(one: str, other: str) -> float:
    return apart(colour.hsv(one).hue, colour.hsv(other).hue)


def _is_warm(code: str) -> bool:
    """As decorators divide the wheel: from pink round to yellow."""
    return apart(colour.hsv(code).hue, 10) < 55


def reason(code: str, other: Shade | None) -> str:
    """What can be measured of the pair, or of the colour on its own."""
    lightness, chroma, _ = colour.lch(code)
    warmth = "warm" if _is_warm(code) else "cool"
    depth = "deep" if lightness < 45 else "rich" if chroma > _STRONG_CHROMA and lightness < 80 else "soft"
    sort = f"a {depth}, {warmth} colour" if not is_neutral(code) else f"a {f'{warmth} ' * (chroma > 3)}neutral"
    if not other:
        return f"{sort} that gives back {colour.reflectance(code):.0%} of the light"
    step = round(lightness - colour.lab(other.hex).lightness)
    way = "lighter" if step > 0 else "darker"
    tone = (
        f"{'much ' if abs(step) > 35 else 'a little ' * (abs(step) < 15)}{way}" if abs(step) > 4 else "about as light"
    )
    gap, it = hue_gap(code, other.hex), other.phrase
    than = f"{tone} {'than' if abs(step) > 4 else 'as'} {it}"
    if colour.difference(code, other.hex) < _SAME and abs(step) <= 4:
        return f"it repeats {it}"
    if colour.difference(code, other.hex) < _SAME or is_kin(code, other.hex):
        return f"tone on tone, {than}"
    if is_neutral(code) or colour.hue(other.hex) is None or (is_neutral(other.hex) and gap < 60):
        return f"{sort}, {than}"
    if gap > 140:
        return f"across the colour wheel from {it}, so each sets off the other"
    if gap >= 60 and _is_warm(code) != _is_warm(other.hex):
        return f"a {warmth} foil for {it}, and {tone}"
    return f"{'a close relative of' if gap < 70 else 'a contrast with'} {it}, and {tone}"
