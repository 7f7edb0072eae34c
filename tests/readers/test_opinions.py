import pytest

from roomwise import Roomwise, limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import opinions
from roomwise.readers.opinions import aspects


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("I love the sofa but the room feels dark", ["kind:sofa", "aspect:light"]),
        ("The dark oak bedroom floor is lovely", ["aspect:floor"]),
        ("The colour of the couch is awful", ["kind:sofa"]),
        ("I hate the wall colour", ["aspect:wall"]),
        ("The lamp next to the sofa is ugly", ["kind:lamp"]),
        ("The bathroom was tiny but spotless", ["aspect:space", "aspect:cleanliness"]),
        ("It feels cramped in here", ["aspect:space"]),
        ("I like the sofa but it's too dark", ["kind:sofa"]),
        ("I love the oak, and the green is awful", ["material:oak", "colour:green"]),
        ("Room service and the front desk were slow", []),
    ],
)
def test_aspects_are_found_through_the_ontology(sentence, wanted, ontology):
    assert [opinions.key(target.term) for target in aspects.find(sentence, ontology)] == wanted


@pytest.mark.parametrize(
    "text",
    [
        "A small bedroom, 3 by 4 m, with a bed against the wall.",
        "The walls are dark grey and the floor is light oak.",
        "There is a desk too.",
        "The room is small.",
        "I'm really bad at choosing colours.",
        "This is my first try at a cosy bedroom.",
        "We keep the toys in the wardrobe.",
        "get rid of the chair",
        "Compare the bedroom with the nursery",
        "Is the room too dark?",
        "is the sofa too big",
        "What if the rug were a nice blue?",
        "I'd like a comfortable armchair.",
    ],
)
def test_descriptions_questions_and_wishes_are_no_remarks(text, ontology):
    assert not opinions.remarks(text, ontology)


def test_a_long_text_is_read_to_its_end():
    with Roomwise() as roomwise:
        for filler in ("We arrived on a Monday. " * 300, "and then we walked on " * 300):
            assert [one.aspect for one in roomwise.sentiment(f"I love the sofa. {filler} I hate the rug.")] == [
                "sofa",
                "rug",
            ]
        with pytest.raises(TooLarge, match="20,000"):
            roomwise.sentiment("a" * (limits.SENTIMENT_CHARS + 1))


def test_a_named_aspect_must_be_in_the_text():
    with Roomwise() as roomwise:
        (found,) = roomwise.sentiment("The Waiters were wonderful, but the bed was awful.", "waiter")
        assert (found.aspect, found.polarity) == ("Waiters", "positive")
        with pytest.raises(BadInput, match="isn't in the text"):
            roomwise.sentiment("The bedroom was lovely.", "bed")
