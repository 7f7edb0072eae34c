import io

import pytest
from openpyxl import Workbook

from roomwise import Roomwise
from roomwise.errors import BadInput
from roomwise.readers import sources
from roomwise.readers.file import File
from roomwise.workspace import Upload

REVIEWS = b"""Guest Name;Stay date;Room No.;Your comments;Stars
Ann Lee;2026-03-01;Garden Room;The room was far too dark. I loved the sofa.;3
Bo;2026-03-02;Bedroom 2;The bedroom felt dark and gloomy, but the bed was wonderful.;3
Cy;2026-03-03;Bedroom 2;;4
Di;2026-03-04;Bedroom 3;The mattress was awful. The bathroom was filthy.;1
"""


@pytest.fixture
def roomwise(address, bedroom):
    with Roomwise(address) as roomwise:
        roomwise.add(bedroom, name="Garden Room")
        yield roomwise


@pytest.mark.parametrize(
    ("name", "text", "sort"),
    [
        ("a.csv", REVIEWS.decode(), "feedback"),
        ("a.csv", "id,text\n1,We loved the bed.\n2,The room was too noisy for us.\n", "feedback"),
        ("a.csv", "name,price,comments\nSofa,300,A lovely comfortable sofa that we love\n", "catalogue"),
        ("a.csv", "name,description\nSofa,A beautiful comfortable sofa\nRug,A lovely wool rug\n", "catalogue"),
        ("a.txt", "Ann: I love the sofa.\nBo: The bedroom was too dark.\n", "feedback"),
        ("a.txt", "My bedroom is 3 by 4 m. There is a bed. I love it, but it feels dark.", None),
        ("a.txt", "Walnut goes well with brass. A good rug is typically made of wool.", "document"),
    ],
)
def test_feedback_is_told_apart_by_its_content(name, text, sort, ontology):
    assert sources.sort_of(File(text.encode(), name), ontology) == sort


def test_feedback_is_ranked_and_quoted_and_leaves_nothing_when_removed(roomwise):
    (source,) = roomwise.add(Upload("stays.csv", REVIEWS)).sources
    assert "line 4: it has no comment" in source.notes
    assert "It counts in verdicts on 'Garden Room'." in source.notes
    answer = roomwise.ask("What do guests dislike about the bedrooms?", chat="poll")
    assert answer.value == ["light", "mattress"]
    assert "Light: 2 against" in answer.text
    assert "“The room was far too dark.” (Ann Lee, 2026-03-01, stays.csv, line 2)" in answer.text
    assert roomwise.ask("And the bathrooms?", chat="poll").value == ["cleanliness"]
    assert set(roomwise.ask("what do people love?").value) == {"sofa", "bed"}
    assert roomwise.ask("What do clients say about the couch?").value == ["sofa"]
    assert roomwise.ask("What does Di complain about?").value == ["cleanliness", "mattress"]
    roomwise.ask("Is it bright?", "Garden Room")
    roomwise.remove("stays.csv")
    assert not roomwise.chats()
    assert roomwise.ask("What do guests dislike?").status == "needs_input"


def test_many_voices_move_a_verdict_but_never_outvote_the_measurements(bedroom):
    with Roomwise() as roomwise:
        rows = "room,comment\n" + "bedroom,I love the light in here.\n" * 50
        roomwise.add(Upload("a.csv", rows.encode()))
        before = roomwise.ask("Is it bright?", bedroom)
        roomwise.add(bedroom)
        after = roomwise.ask("Is it bright?", "bedroom")
    (said,) = [finding for finding in after.findings if finding.tool == "sentiment"]
    assert "in 50 remarks: “I love the light in here.”" in said.text and said.text in after.text
    assert 0.05 < said.weight <= 0.25
    assert after.verdict.positive > before.verdict.positive
    measured = [{(f.text, f.polarity) for f in answer.findings if f.tool == "rules"} for answer in (before, after)]
    assert measured[0] == measured[1]


def test_a_spreadsheet_and_a_text_are_read_too():
    book, file = Workbook(), io.BytesIO()
    for row in (["Client", "What did you like?", "What did you dislike?"], ["Ann", "I love the rug", "Ugly curtains"]):
        book.active.append(row)
    book.save(file)
    with Roomwise() as roomwise:
        roomwise.add(Upload("survey.xlsx", file.getvalue()))
        roomwise.add(Upload("a.txt", b"# Kitchen\n- Bo: I hate the floor.\n"), sort="feedback")
        assert roomwise.ask("What do clients dislike?").value == ["floor", "curtains"]
        assert "(Bo, a.txt, line 2)" in roomwise.ask("What do people say about the kitchen?").text
        with pytest.raises(BadInput, match="no column holds comments"):
            roomwise.add(Upload("b.csv", b"a,b\n1,2\n"), sort="feedback")
