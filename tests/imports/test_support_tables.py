import pytest

from memory_graph.model.errors import FileError

HEADER = "tweet_id,author_id,inbound,created_at,text,response_tweet_id,in_response_to_tweet_id\n"


def table(*rows):
    return HEADER + "".join(
        f"{id},{author},{inbound},Wed Oct 11 06:{minute:02}:00 +0000 2017,{text},,{parent}\n"
        for id, author, inbound, minute, text, parent in rows
    )


def threads(conversations):
    return [(user, name, [text for _, text, _ in said]) for user, name, said in conversations]


def test_rows_in_any_order_are_threaded_by_their_replies(read):
    rows = table(
        (5, "Help", "False", 9, "Bell sent", "3.0"),
        (4, 501, "TRUE", 7, "Thanks", 2),
        (2, "Help", "False", 5, "Valve sent", 1),
        (1, 501, "True", 1, "Pump &amp; hose leak", ""),
        (3, 502, "True", 3, "Rusty bell", "NaN"),
        (6, 501, "True", 20, "Another matter", ""),
    )

    assert threads(read(rows)) == [
        ("501", "1", ["Pump & hose leak", "Valve sent", "Thanks"]),
        ("502", "3", ["Rusty bell", "Bell sent"]),
        ("501", "6", ["Another matter"]),
    ]


def test_a_reply_goes_to_the_customer_it_answers(read):
    rows = table(
        (1, "Help", "False", 0, "We are down", ""),
        (2, 501, "True", 1, "Since when", 1),
        (3, 502, "True", 2, "Refund me", 1),
        (4, "Help", "False", 3, "Since noon", 2),
        (5, "Help", "False", 4, "Sorry again", 4),
        (6, "Help", "False", 5, "Refunded", 3),
    )

    assert threads(read(rows)) == [
        ("501", "1", ["We are down", "Since when", "Since noon", "Sorry again"]),
        ("502", "1", ["Refund me", "Refunded"]),
    ]


def test_replies_to_rows_that_are_missing_or_in_a_circle(read):
    rows = table(
        (1, "Help", "False", 0, "To nobody", 90),
        (2, 501, "True", 1, "Hello", 91),
        (3, 501, "True", 2, "Round", 4),
        (4, 501, "True", 3, "And round", 3),
    )

    assert [said for _, _, said in threads(read(rows))] == [["Hello"], ["Round"], ["And round"]]
    assert "Left out, as an agent's messages in a thread with no customer: 1 (line 2)" in read.remarks


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((1, 502, "True", 1, "Hi", ""), "Line 3: An earlier row has the id '1' too"),
        ((2, 502, "maybe", 1, "Hi", ""), "Line 3: `inbound` is 'maybe'"),
    ],
)
def test_a_row_that_cannot_be_placed_says_why(read, row, message):
    with pytest.raises(FileError, match=message):
        read(table((1, 501, "True", 0, "Hi", ""), row))
