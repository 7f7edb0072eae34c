import pytest

from roomwise.readers import sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["Oak is pale.", "Is walnut?", "No!"],
        ["It is 2.4 m wide, e.g. for Dr. Lee.", "See fig. 3."],
        ["It is 30 in. deep.", "The sofa is 2 m.", "That is long."],
        ["“Too dark,” she said.", "“Why?” he asked.", "J. R. Smith agreed."],
        ["lower case works.", "so does this"],
    ],
)
def test_sentences_come_apart_where_they_were_joined(parts):
    assert sentences.split(" ".join(parts)) == parts


def test_a_blank_line_ends_a_sentence_and_spans_leave_out_the_space():
    assert sentences.spans("  Title\n\nOne.  ") == [(2, 7), (9, 13)]
    assert sentences.split(" \n") == []
