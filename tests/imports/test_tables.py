import codecs
from zoneinfo import ZoneInfo

import pytest

from memory_graph.model.errors import FileError
from memory_graph.settings import Settings

CLEAN = """conversation,user,time,role,text
T1,ana,2026-03-14 09:30,user,Vivo en Logroño.
T1,ana,2026-03-14 09:31,assistant,"Anotado: “Logroño”.
¿Algo más?"
T2,bo,2026-04-03 15:00,user,Hi
"""
EXPECTED = [
    (
        "ana",
        "T1",
        [
            ("USER", "Vivo en Logroño.", "2026-03-14T09:30:00"),
            ("ASSISTANT", "Anotado: “Logroño”.\n¿Algo más?", "2026-03-14T09:31:00"),
        ],
    ),
    ("bo", "T2", [("USER", "Hi", "2026-04-03T15:00:00")]),
]
HEADER, _, ROWS = CLEAN.partition("\n")


def dated(first, second):
    return CLEAN.replace("2026-03-14", first).replace("2026-04-03", second)


def one_row(time):
    return f'role,text,time\nuser,Hi,"{time}"\n'


AS_SAVED = {
    "clean": CLEAN,
    "byte order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", ", "),
    "letter case": f"{HEADER.upper()}\n{ROWS}".replace("user,", "User,").replace("assistant", "ASSISTANT"),
    "a helpdesk's names": "Ticket ID,Requester email,Created at (local),Author type,Body\n"
    + ROWS.replace("user,", "End-user,").replace("assistant", "Agent"),
    "spanish": "Conversación,Cliente,Fecha,Rol,Mensaje\n"
    + ROWS.replace("user,", "cliente,").replace("assistant", "agente"),
    "a title": "Support export,,,,\nMarch, April\n\n" + CLEAN,
    "empty rows": CLEAN.replace("T2", "\n,,,,\nT2") + "\n\n",
    "a repeated header": CLEAN.replace("T2", f"{HEADER}\nT2"),
    "day first": dated("14/03/2026", "03/04/2026"),
    "month first": dated("3/14/26", "4/3/26"),
    "dots": dated("14.03.2026", "03.04.2026"),
    "english months": dated("14 Mar 2026", "April 3rd 2026"),
    "spanish months": dated("14 de marzo de 2026", "3-abr-2026"),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(read, form):
    assert read(AS_SAVED[form]) == EXPECTED


@pytest.mark.parametrize(
    ("time", "meant"),
    [
        ("2026-03-14T09:30:00Z", "2026-03-14T09:30:00+00:00"),
        ("Sat, 14 Mar 2026 09:30:00 -0500", "2026-03-14T09:30:00-05:00"),
        ("Sat Mar 14 2026 09:30:00 GMT+0200 (EET)", "2026-03-14T09:30:00+02:00"),
        ("14/03/2026 9:30 p. m.", "2026-03-14T21:30:00"),
        ("March 14, 2026 at 9:30 PM EDT", "2026-03-14T21:30:00-04:00"),
        ("2026/03/04", "2026-03-04T00:00:00"),
        ("20260314", "2026-03-14T00:00:00"),
        ("1773480600", "2026-03-14T09:30:00+00:00"),
        ("1773480600000", "2026-03-14T09:30:00+00:00"),
        ("46095,5", "2026-03-14T12:00:00"),
        ("05/05/2026", "2026-05-05T00:00:00"),
    ],
)
def test_spellings_of_a_time(read, time, meant):
    assert read(one_row(time), user="ana") == [("ana", None, [("USER", "Hi", meant)])]


@pytest.mark.parametrize(
    ("content", "message", "flags", "meant"),
    [
        (
            one_row("03/04/2026"),
            "Line 2: '03/04/2026' may have the day first.*--date-order",
            {"date_order": "dmy"},
            "2026-04-03T00:00:00",
        ),
        (one_row("03/04/2026"), "--date-order mdy", {"date_order": "mdy"}, "2026-03-04T00:00:00"),
        (
            one_row("2026-03-14 09:30 CST"),
            "Line 2: 'CST'.*--time-zone",
            {"time_zone": ZoneInfo("Asia/Shanghai")},
            "2026-03-14T09:30:00+08:00",
        ),
        (
            "role,text\n\nMarta,Hi\n",
            "Line 3: The speaker 'Marta'.*--role 'Marta=user'",
            {"roles": {"marta": "user"}},
            None,
        ),
        ("a,b\nuser,Hi\n", "--column role=HEADER", {"columns": {"role": "A", "text": "b"}}, None),
    ],
)
def test_what_is_ambiguous_names_its_line_and_the_flag_that_settles_it(read, content, message, flags, meant):
    with pytest.raises(FileError, match=message):
        read(content, user="ana")

    assert read(content, user="ana", **flags) == [("ana", None, [("USER", "Hi", meant)])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (dated("14/03/2026", "04/23/2026"), "Line 5: .* the other way round from .* in line 2"),
        (dated("31/02/2026", "2026-04-03"), "Line 2: .* is not a whole date"),
        (dated("March", "2026-04-03"), "Line 2: .* is not a whole date"),
        (CLEAN.replace("15:00", "15:00+99:00"), "Line 5: .* is not a whole date"),
        (CLEAN.replace("Hi", "Hi, there"), "Line 5: This row has 6 cells"),
        (CLEAN.replace("Hi", '"Hi'), "Line 5: The quotes"),
        (CLEAN.replace("bo", ""), "Line 5: Nothing says whose this is. Give --user"),
        (CLEAN.encode() + "T2,bo,,user,Adiós".encode("cp1252"), "Line 6: .*--encoding"),
        (HEADER, "has no messages"),
        (b"", "neither JSON, a WhatsApp chat nor a table"),
        (bytes(range(1, 256)), "not text"),
    ],
)
def test_what_cannot_be_read_says_where_and_why(read, content, message):
    with pytest.raises(FileError, match=message):
        read(content)


def test_one_flag_never_makes_one_user_of_two(read):
    with pytest.raises(FileError, match="Line 5: This is 'bo', and the file also has 'ana'"):
        read(CLEAN, user="carla")


def test_all_that_is_left_out_or_assumed_is_said(read):
    table = "My export\nrole,text,mood\nuser,Hi,good\nnote,VIP,\nagent,,\n"

    assert read(table, user="ana") == [("ana", None, [("USER", "Hi", None)])]
    assert read.remarks == [
        "Left out, as lines above the header: 1 (line 1)",
        "Columns that were not used: 'mood'",
        "Left out, as system messages or internal notes: 1 (line 4)",
        "Left out, as messages with no text: 1 (line 5)",
        "Dated now, since the file gives no time: 1 (line 3)",
    ]


def test_rows_may_be_interleaved_newest_first_and_name_the_agent(read):
    table = """ticket,email,date,time,from,body
    1,marta@shop.example,2026-03-14,09:32,agent,Third
    2,bo@example.com,2026-03-14,09:31,customer,Other
    1,marta@shop.example,2026-03-14,09:30,agent,Second
    1,ana@example.com,2026-03-14,09:30,customer,First"""

    assert [(user, [text for _, text, _ in said]) for user, _, said in read(table)] == [
        ("ana@example.com", ["First", "Second", "Third"]),
        ("bo@example.com", ["Other"]),
    ]


def test_a_message_over_the_limit_is_split_and_loses_no_word(read):
    words = [f"word{n}" for n in range(600)]

    [(_, _, said)] = read(
        f"role,text\nuser,{' '.join(words)}", Settings(_env_file=None, max_message_chars=1000), user="ana"
    )

    assert " ".join(text for _, text, _ in said).split() == words
    assert max(len(text) for _, text, _ in said) <= 1000


@pytest.mark.parametrize(
    ("header", "flags", "offset"),
    [
        ("Created at (UTC)", {}, "+00:00"),
        ("Date (GMT-5)", {}, "-05:00"),
        ("Date (UTC+05:30)", {}, "+05:30"),
        ("Sent (Europe/Madrid)", {}, "+02:00"),
        ("Date (GMT+99)", {}, ""),
        ("Date (EST)", {"time_zone": ZoneInfo("America/New_York")}, "-04:00"),
    ],
)
def test_a_header_may_name_the_zone(read, header, flags, offset):
    [(_, _, said)] = read(f"role,text,{header}\nuser,Hi,2026-06-20 09:30\n", user="ana", **flags)

    assert said == [("USER", "Hi", f"2026-06-20T09:30:00{offset}")]


@pytest.mark.parametrize("date", ["2026-03-14 00:00:00", "3/14/2026 0:00", "3/14/2026 12:00:00 AM"])
def test_a_dates_midnight_does_not_hide_the_time_beside_it(read, date):
    [(_, _, said)] = read(f"date,time,role,text\n{date},10:30,user,Hi\n", user="ana")

    assert said == [("USER", "Hi", "2026-03-14T10:30:00")]


@pytest.mark.parametrize(
    ("header", "reply", "note"),
    [
        ("Public", "TRUE", "FALSE"),
        ("is_private", "", "1"),
        ("part_type", "comment", "note"),
        ("part_type", "", "note_and_reopen"),
        ("Type", "Reply", "Internal note"),
    ],
)
def test_an_internal_note_is_no_reply(read, header, reply, note):
    table = f"author_type,body,{header}\nadmin,Hello,{reply}\nadmin,May be a fraud,{note}\n"

    assert read(table, user="ana") == [("ana", None, [("ASSISTANT", "Hello", None)])]
    assert read.remarks[0] == "Left out, as system messages or internal notes: 1 (line 3)"


@pytest.mark.parametrize(
    ("id", "message"),
    [
        ("5.93991E+11", "Line 2: A spreadsheet has rounded the id .* 'customer' formatted as text"),
        ("5,93991E+11", "Line 2: A spreadsheet has rounded the id"),
        ("NULL", "Line 2: Nothing says whose this is"),
        ("#N/A", "Line 2: Nothing says whose this is"),
    ],
)
def test_a_rounded_or_missing_id_never_makes_one_user_of_two(read, id, message):
    with pytest.raises(FileError, match=message):
        read(f"ticket;customer;role;text\n1;{id};user;I am Ana\n2;{id};user;I am Bo\n")
