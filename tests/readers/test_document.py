import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from roomwise import Roomwise, limits
from roomwise.errors import BadInput, TooLarge
from roomwise.kg import statements
from roomwise.readers.sources.document import constraints, entities, sorting
from roomwise.workspace.sources import Upload

NOTES = Upload(
    "notes.md",
    b"""# Materials

**Walnut** goes well with brass and linen. Walnut doesn't go with chrome.

- A chesterfield is usually made of leather.
- Paper lanterns are typical of Japandi.
- A console table is often used in hallways.

```
Oak goes with pink.
```
""",
)


def pdf(*pages, password=None):
    def named(**fields):
        return DictionaryObject(
            {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in fields.items()}
        )

    writer = PdfWriter()
    for text in pages:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        content.set_data(f"BT /F 12 Tf 50 700 Td ({text}) Tj ET".encode())
        page[NameObject("/Resources")] = named(
            Font=named(F=named(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica"))
        )
        page.replace_contents(content)
    if password:
        writer.encrypt(password)
    writer.write(out := io.BytesIO())
    return Upload("guide.pdf", out.getvalue())


@pytest.fixture
def roomwise():
    with Roomwise() as opened:
        yield opened


def said(roomwise, name):
    return statements.about(roomwise._library, name)


def test_notes_become_statements_with_their_sentence_and_line(roomwise):
    assert roomwise.add(NOTES).sources[0].type == "document"
    walnut = said(roomwise, "walnut")
    assert {str(s) for s in walnut} == {"brass goes with walnut", "linen goes with walnut"}
    assert {(s.sentence, s.place, s.source) for s in walnut} == {
        ("Walnut goes well with brass and linen.", "line 3", "notes.md")
    }
    assert not said(roomwise, "oak")


def test_names_are_fused_and_a_fact_stays_while_any_source_supports_it(roomwise):
    roomwise.add(Upload("a.txt", b"COUCHES go well with sconces."), pdf("Title", "Wall lights pair well with sofas."))
    first, second = sorted(said(roomwise, "sofa"), key=lambda s: s.source)
    assert (first.subject.iri, first.object.iri) == (second.subject.iri, second.object.iri)
    roomwise.remove("a.txt")
    assert [s.place for s in said(roomwise, "sofa")] == ["page 2"]


def test_a_pronoun_brings_the_sentence_before_it(roomwise):
    text = "We bought a pendant. It is woven from rattan."
    roomwise.add(Upload("a.txt", text.encode()), sort="document")
    assert [(str(s), s.sentence) for s in said(roomwise, "rattan")] == [("pendant is made of rattan", text)]


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("what goes with walnut?", "Walnut goes well with brass and linen."),
        ("What does brass pair well with?", "Walnut goes well with brass and linen."),
        ("what is a chesterfield made of?", "A chesterfield is usually made of leather."),
        ("what's typical of Japandi?", "Paper lanterns are typical of Japandi."),
        ("where is a console table used?", "A console table is often used in hallways."),
        ("what do my notes say about paper lanterns?", "Paper lanterns are typical of Japandi."),
    ],
)
def test_an_answer_cites_the_sentence_until_its_source_is_removed(roomwise, question, sentence):
    (source,) = roomwise.add(NOTES).sources
    answer = roomwise.ask(question)
    assert answer.status == "answered" and sentence in answer.text
    assert any(f.cites == [source.id] and f.source.startswith("notes.md, line") for f in answer.findings)
    roomwise.remove("notes.md")
    assert sentence not in roomwise.ask(question).text


@pytest.mark.parametrize(
    ("text", "is_document"),
    [
        ("My bedroom is 4 x 3 m. There is an oak bed, which goes with the rug.", False),
        ("# Lounge\n- sofa\n- rug\n- two lamps\n- TV\n- bookcase\n- plant", False),
        ("A living room with a grey sofa made of linen.", False),
        ("Rattan is typical of boho.", True),
        ("In a 4 m room you should keep it low. Oak goes with wool. Avoid gloss.", True),
    ],
)
def test_a_description_is_told_from_a_document(text, is_document):
    assert sorting.is_document(text) == is_document


def test_the_sort_can_be_given(roomwise):
    text = Upload("room.txt", b"My bedroom is 4 x 3 m. There is a bed.")
    assert len(roomwise.add(text)) == 1
    assert roomwise.add(text, sort="document").sources[0].summary == "a passage, no facts"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pdf(""), "only pictures"),
        (pdf("Oak.", password="secret"), "encrypted"),
        (Upload("cut.pdf", pdf("Oak.").data[:200]), "damaged"),
        (Upload("fake.pdf", b"Oak."), "neither text nor a valid PDF"),
    ],
)
def test_an_unreadable_pdf_is_refused_in_one_line(roomwise, file, cause):
    with pytest.raises(BadInput, match=cause):
        roomwise.add(file)
    assert not roomwise.sources()


def test_limits(roomwise, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_PAGES", 1)
    monkeypatch.setattr(limits, "DOCUMENT_CHARS", 50)
    for file in (pdf("One.", "Two."), NOTES):
        with pytest.raises(TooLarge):
            roomwise.add(file)


def test_keywords_are_the_rare_words_and_repeats_weigh_more():
    assert [*entities.keywords(["The day we got the fireclay.", "Zellige is good, and zellige is old."])] == [
        "zellige",
        "fireclay",
    ]


def test_shapes_drop_a_statement_outside_its_domain_or_range():
    good, *bad = [
        (frozenset({domain}), relation, frozenset({range}))
        for domain, relation, range in (
            ("Kind", "madeOf", "Material"),
            ("Kind", "madeOf", "Style"),
            ("RoomType", "usedIn", "RoomType"),
        )
    ]
    assert constraints.allowed([good, *bad]) == {good}
