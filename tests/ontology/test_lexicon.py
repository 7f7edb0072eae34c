import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwise.ontology import shipped
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Kind, Material


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Night-stands", "nightstand"),
        ("book shelves", "bookshelf"),
        ("benches", "bench"),
        ("mattresses", "mattress"),
        ("TVs", "tv"),
        ("kid's room", "kids room"),
        ("KID’S ROOM", "kids' room"),
        ("bouclé", "boucle"),
        (unicodedata.normalize("NFD", "pièces séparées"), "piece separee"),
    ],
)
def test_spellings_share_a_key(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Couch", "sofa"),
        ("sofa cushion", "cushion"),
        ("bed with drawers", "bed"),
        ("bed_with_drawers", "bed"),
        ("bed w/ drawers", "bed"),
        ("lamp behind the sofa", "lamp"),
        ("picture of a tree", "artwork"),
        ("tall oak chest of drawers", "dresser"),
        ("table and chairs", "table"),
        ("sofa light grey", "sofa"),
        ("wardrobe light oak", "wardrobe"),
        ("light blue armchair", "armchair"),
        ("eTeks#washbasinWithCabinet", "basin"),
        ("eTeks#bunkBed90x190", "bunk-bed"),
        ("SmallTVStand_02", "tv-stand"),
        ("two TVs", "tv"),
        ("wardorbe", "wardrobe"),
    ],
)
def test_a_label_names_its_head_noun(ontology, label, kind):
    assert ontology.kind_of(label).id == kind


@pytest.mark.parametrize("label", ["", "???", "zxqv", "fable"])
def test_an_unknown_label_is_not_forced_into_a_kind(ontology, label):
    assert ontology.kind_of(label) is None


@pytest.mark.parametrize(
    ("name", "room_type"),
    [
        ("Master Bedroom 2", "bedroom"),
        ("kids bedroom", "childs-bedroom"),
        ("the loo", "toilet-room"),
        ("Salle de bains", "bathroom"),
        ("Chambre d’enfant", "childs-bedroom"),
        ("KÜCHE", "kitchen"),
        ("obyvaci pokoj", "living-room"),
        (unicodedata.normalize("NFD", "Ložnice"), "bedroom"),
    ],
)
def test_rooms_are_named_in_many_languages(ontology, name, room_type):
    assert ontology.room_type_of(name).id == room_type


def test_the_longest_name_wins_and_keeps_the_users_words(ontology):
    mentions = ontology.lexicon.link("Is the Coffee Table too near the sofa's arm?", Kind)
    assert [(m.text, m.get(Kind).id) for m in mentions] == [("Coffee Table", "coffee-table"), ("sofa", "sofa")]


def test_a_name_does_not_run_across_punctuation(ontology):
    assert [m.get(Kind).id for m in ontology.lexicon.link("a desk, lamp and bed", Kind)] == ["desk", "lamp", "bed"]


def test_a_word_keeps_all_its_meanings(ontology):
    (mention,) = ontology.lexicon.link("carpet")
    assert (mention.get(Kind).id, mention.get(Material).id) == ("rug", "carpet")


def test_typos_can_be_left_alone(ontology):
    assert ontology.lexicon.link("wardorbe", typos=False) == []


@given(st.lists(st.sampled_from(["sofa", "bed", "'s", " ", "-", ",", "é", "7"]) | st.text(max_size=4)).map("".join))
def test_mentions_are_ordered_slices_of_any_text(text):
    end = 0
    for mention in shipped().lexicon.link(text, typos=False):
        assert end <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.text
        end = mention.end
