import pytest

from memory_graph.imports.choices import checked_choices
from memory_graph.model.errors import FileError
from memory_graph.model.vocabulary import DateOrder
from tests.imports.conftest import zipped

AT = "2026-06-20T15:58:00"
CHAT = [("Iris", None, [("USER", "I live in Cork.\n\nFlat 2: top floor", AT), ("ASSISTANT", "Noted.", AT)])]
STAMPS = [
    "[20/06/2026, 15:58:00] ",
    "[6/20/26, 3:58:00\u202fPM] ",
    "[20/6/26, 3:58:00\u202fp.\xa0m.] ",
    "[20.06.26, 15:58:00] ",
    "[20.6.2026 klo 15.58.00] ",
    "[2026-06-20, 15:58:00] ",
    "20/06/2026, 15:58 - ",
    "6/20/26, 3:58\u202fPM - ",
    "20/6/2026 3:58 p. m. - ",
    "20/06/2026 à 15:58 - ",
    "2026/06/20, 15:58 - ",
    "20. 06. 2026 15:58 - ",
    "2026. 6. 20. 15:58 - ",
    "20.06.2026 \u0433., 15:58 - ",
    "\u200f[20.6.2026, 15:58:00] ",
    "\u200f20\u200f/6\u200f/2026\u060c 15:58 - ",
]


def chat(*messages, stamp=STAMPS[0]):
    return "".join(f"{stamp}{each}\r\n" for each in messages)


def two(stamp=STAMPS[0]):
    return chat("Iris: I live in Cork.\n\nFlat 2: top floor", "Bike Shop: Noted.", stamp=stamp)


@pytest.mark.parametrize("stamp", STAMPS)
def test_a_chat_in_any_phones_form(read, stamp):
    assert read(two(stamp), agent="bike shop") == CHAT


@pytest.mark.parametrize("name", ["_chat.txt", "Chat de WhatsApp con Iris.txt"])
def test_a_chat_is_found_in_its_zip(read, name):
    assert (
        read(zipped({name: two(), "IMG-1.jpg": b"\xff\xd8", "notes.txt": "Sent"}), agent="Bike Shop") == CHAT
    )


@pytest.mark.parametrize(
    "choices", [{"user": "Iris"}, {"roles": {"bikeshop": "assistant"}}, {"roles": {"iris": "user"}}]
)
def test_either_speaker_tells_who_the_agent_is(read, choices):
    assert read(two(), agent="Helper", **choices) == CHAT


def test_otherwise_it_asks_who_the_agent_is(read):
    with pytest.raises(
        FileError, match=r"Which of 'Iris', 'Bike Shop' is the agent\? .*'Bike Shop=assistant'"
    ):
        read(two(), agent="Helper", user="u1")


def test_each_person_in_a_group_is_a_user_unless_one_is_named_for_all(read):
    group = chat("Shop: Hello all", "Ana: Seville", "~\u202fBruno: Porto", "Shop: Porto!")

    assert [(user, [text for _, text, _ in said]) for user, _, said in read(group, agent="Shop")] == [
        ("Ana", ["Hello all", "Seville"]),
        ("Bruno", ["Porto", "Porto!"]),
    ]
    assert [(user, len(said)) for user, _, said in read(group, agent="Shop", user="club")] == [("club", 4)]


IOS = (
    chat("Cycling club: \u200eMessages and calls are end-to-end encrypted.")
    + chat("Iris: \u200e<attached: 00000012-PHOTO-2026-06-20.jpg>", stamp="\u200e" + STAMPS[0])
    + chat(
        "Iris: \u200eThis message was deleted.", "Shop: Hi @\u2068Iris\u2069 \u200e<This message was edited>"
    )
    + chat("Iris: My bell \u200eaudio omitido", stamp="\u200e" + STAMPS[0])
    + chat(f"Iris: He wrote:\n{STAMPS[6]}Bo: no")
)
ANDROID = chat(
    "Messages and calls are end-to-end encrypted.",
    'Ana changed the subject from "Bikes: old" to "Bikes"',
    "Iris: \u200eIMG-20260620-WA0001.jpg (archivo adjunto)",
    "Iris: This message was deleted",
    "Shop: Hi @\u2068Iris\u2069 <This message was edited>",
    "Iris: <Media omitted>\nMy bell",
    f"Iris: He wrote:\n{STAMPS[0]}Bo: no",
    stamp=STAMPS[6],
)


@pytest.mark.parametrize(
    ("export", "bell", "pasted"),
    [(IOS, "My bell\n[attachment: audio]", STAMPS[6]), (ANDROID, "[attachment: file]\nMy bell", STAMPS[0])],
    ids=["ios", "android"],
)
def test_whatsapps_own_words_are_nobodys(read, export, bell, pasted):
    [(user, _, said)] = read(export, agent="Shop")

    assert user == "Iris"
    assert [text for _, text, _ in said] == [
        "[attachment: image]",
        "Hi @Iris",
        bell,
        f"He wrote:\n{pasted}Bo: no",
    ]


def on(*dates):
    return "".join(chat("Iris: Hi", "Shop: Hi", stamp=f"{date}, 10:00 - ") for date in dates)


@pytest.mark.parametrize("dates", [("12/03/2026", "01/04/2026"), ("03/12/2026", "04/01/2026")])
def test_the_sequence_of_dates_tells_their_order(read, dates):
    assert [said[0][2][:10] for _, _, said in read(on(*dates), agent="Shop")] == ["2026-03-12", "2026-04-01"]


def test_dates_that_fit_either_order_are_asked_about(read):
    export = on("03/04/2026", "04/05/2026")

    with pytest.raises(FileError, match="Give --date-order"):
        read(export, agent="Shop")
    assert read(export, agent="Shop", date_order=DateOrder.MDY)[0][2][0][2] == "2026-03-04T10:00:00"


def words_of(conversations):
    return [(user, role, text) for user, _, said in conversations for role, text, _ in said]


@pytest.mark.parametrize(
    "text",
    ["My site is iris.com (still in beta)", "I paid 12.50 (with the tip)", "<3 you all>", "<no me gusta>"],
)
def test_words_that_look_like_an_attachment_are_kept(read, text):
    assert words_of(read(chat(f"Iris: {text}", stamp=STAMPS[6]), user="Iris")) == [("Iris", "USER", text)]


@pytest.mark.parametrize(
    ("stamp", "written", "kept"),
    [
        (STAMPS[6], "<Médias omis>", "[attachment: file]"),
        (STAMPS[6], "<Media omitted> <This message was edited>", "[attachment: file]"),
        (STAMPS[6], "My CV.pdf (file attached)", "[attachment: file]"),
        (STAMPS[6], "\u200eMy CV.pdf (Datei angehängt)", "[attachment: file]"),
        (STAMPS[6], "PTT-20260620-WA0001.opus (arquivo anexado)", "[attachment: audio]"),
        ("\u200e" + STAMPS[0], "Look \u200eimage absente", "Look\n[attachment: image]"),
        (
            "\u200e" + STAMPS[0],
            "Look \u200eGIF omitted \u200e<This message was edited>",
            "Look\n[attachment: image]",
        ),
    ],
)
def test_an_attachment_in_any_language_is_a_placeholder(read, stamp, written, kept):
    assert words_of(read(chat(f"Iris: {written}", stamp=stamp), user="Iris")) == [("Iris", "USER", kept)]
    assert read.remarks == ["Kept as placeholders, being attachments: 1 (line 1)"]


@pytest.mark.parametrize("name", ['Iris "Ike" Doe', "Ai", "Admin", "Nota", "🌻"])
def test_anyone_but_the_agent_is_a_user_whatever_their_name(read, name):
    export = chat(f"{name}: Hi", "Shop: Hello", stamp=STAMPS[6])

    assert words_of(read(export, agent="Shop")) == [(name, "USER", "Hi"), (name, "ASSISTANT", "Hello")]


def test_a_role_that_is_taken_from_a_name_is_said_to_be(read):
    assert words_of(read(chat("Iris: Hi", "Soporte: Hola")))[1] == ("Iris", "ASSISTANT", "Hola")
    assert read.remarks == ["Taken from the name alone, unless --role says otherwise: 'Soporte=assistant'"]


def test_a_role_is_given_to_one_speaker_only(read):
    roles = checked_choices("Helper", None, None, None, None, ["🚲=assistant", "Bo=skip"], None).roles

    assert words_of(read(chat("🌻: Hi", "Bo: Buy now", "🚲: Hello"), roles=roles)) == [
        ("🌻", "USER", "Hi"),
        ("🌻", "ASSISTANT", "Hello"),
    ]


def test_messages_keep_their_order_when_the_clocks_go_back(read):
    export = "25/10/2026, 02:58 - Iris: Open?\n25/10/2026, 02:01 - Shop: No\n25/10/2026, 02:02 - Iris: Pity\n"

    assert [text for _, _, text in words_of(read(export, agent="Shop"))] == ["Open?", "No", "Pity"]


@pytest.mark.parametrize("stamp", ["[2026/6/20 下午3:58:00] ", "20.06.26, 3:58 nachm. - "])
def test_a_time_of_day_in_unknown_words_says_how_to_export_again(read, stamp):
    with pytest.raises(FileError, match=r"WhatsApp chat, but a time such as '20.*3:58.*24-hour clock"):
        read(two(stamp), agent="Bike Shop")
