import pytest

from roomwise.errors import BadInput
from roomwise.readers import tables
from roomwise.readers.file import File
from roomwise.readers.study import ratings
from roomwise.readers.study.names import Names

VIDEOS = Names({"Bright loft": (), "barn 2": ()})
GIVEN = {
    ("P1", "Bright loft", "light", 6),
    ("P1", "Bright loft", "colour-comfort", 2.5),
    ("P1", "barn 2", "light", 3),
    ("P1", "barn 2", "colour-comfort", 4),
}


@pytest.fixture
def read(ontology):
    dimensions = Names({one.id: (one.label, *one.synonyms) for one in ontology.dimensions.values()})
    return lambda text, name="r.csv": ratings.read(tables.read(File(text.encode(), name))[0], name, VIDEOS, dimensions)


@pytest.mark.parametrize(
    "text",
    [
        "participant,video,light,colour comfort\nP1,Bright loft,6,2.5\nP1,barn 2,3,4\nTotal,,9,6.5",
        "Our study\n\nSubject ID;Clip;BRIGHTNESS;Color_Comfort\nP1;bright_loft.mp4;6;2,5\nP1;clips/Barn02.MP4;3;4",
        "rater,what,order,light,light.rt,Q2: color comfort (1-7)\nP1,bright loft,1,6 - bright,9,2.5\n,barn2,2,3/7,8,4",
        "id,room,lighting,dark-light,colour,comfort\nP1,Bright loft,warm,6,2.5,n/a\nP1,barn 2,cool,3,4,-99",
        "who\tstimulus\titem\tscore\tage\nP1\tBright loft\tLight\t6\t30\nP1\tBright loft\tcolour\t2.5\t30\n"
        "P1\tbarn 2\tLight\t3\t30\nP1\tbarn 2\tcolour\t4\t30\nP1\tbarn 2\tbeauty\t1\t30",
        "participant,BrightLoft_light,BrightLoft_colour,light [barn 2],colour comfort [barn 2]\nP1,6,2.5,3,4",
        "participant,question,Bright loft.mp4,barn 2\nP1,light,6,3\nP1,colour comfort,2.5,4",
    ],
)
def test_every_shape_gives_the_same_ratings(read, text):
    assert set(read(text).ratings) == GIVEN


def test_a_file_may_be_one_persons_or_one_dimensions(read):
    assert set(read("video,light,colour\nBright loft,6,2.5\nbarn 2,3,4", "P1 ratings.csv").ratings) == GIVEN
    by_dimension = read("person,Bright loft,barn 2\nP1,6,3", "light.csv").ratings
    assert set(by_dimension) == {rating for rating in GIVEN if rating[2] == "light"}


def test_guesses_and_leftovers_are_told(read):
    notes = read("participant,video,How bright was it?,beauty\nP1,barn 2,3,4").notes
    assert notes == ["not read: 'beauty'", "read 'How bright was it?' as light"]
    assert read("participant,age\nP1,30") is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("participant,video,light\nP1,barn 2,agree", "line 2: 'agree' under 'light' isn't a number"),
        ("participant,light\nP1,3", "which video"),
        ("participant,video,light,brightness\nP1,barn 2,3,4", "'light' and 'brightness'"),
        ("participant,video,item,a,b\nP1,barn 2,light,3,4", "which column"),
    ],
)
def test_what_is_unclear_is_refused(read, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)
