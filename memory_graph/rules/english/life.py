"""English rules for how someone lives: tastes, household, events, plans and habits."""

from memory_graph.rules.english.fragments import ENDS, ERRAND, FIGURATIVE, HAS_OBJECT, IS, REMARK, SOME
from memory_graph.rules.english.words import (
    ACTION_VERBS,
    BELONGING,
    JOB,
    NUMBER,
    OCCASION,
    PEOPLE,
    PETS,
    PURSUER,
    RELATIVE,
    ROUTINE_VERBS,
    WEEKDAY,
)
from memory_graph.rules.patterns import CAPITAL, NAME, any_of
from memory_graph.rules.predicates import Needs, rule

TASTES = (
    rule(
        "taste",
        rf"my (?:all-time |absolute )?fav(?:ou?rite|e)? (?P<item>(?!part|thing|one|memor"
        rf"|moment)\w+(?: \w+)?) {IS} (?P<x>.+)",
        "favourite:{item}",
        "{x}",
    ),
    rule("taste", r"my (?:main )?(?:hobby|hobbies|passion) (?:is|are|include) \w+"),
    rule(
        "taste",
        rf"(?:hate|dislike|detest|loathe|cannot (?:stand|bear)) {REMARK}(?!to\b)(?P<x>.+)",
        "taste:{x}",
        "no",
    ),
    rule(
        "taste",
        r"(?:love|like|enjoy|adore|be (?:an? )?(?:\w+ )?fan of|be (?:big )?(?:into|keen on|fond of"
        r"|passionate about|obsessed with|crazy about))"
        rf" {REMARK}(?P<x>.+)",
        "taste:{x}",
        deniable=True,
    ),
    rule(
        "taste", r"be an? (?:big |huge |massive |lifelong )?(?!big|huge)(?P<x>\w+(?: \w+)?) fan", "taste:{x}"
    ),
    rule("taste", rf"prefer {REMARK}(?P<x>.+?) (?:to|over|rather than) (?P<y>.+)", "prefers:{pair}", "{x}"),
    rule("taste", rf"prefer {REMARK}\w+"),
    rule("taste", rf"support {NAME}$"),
)
HOUSEHOLD = (
    rule("family", rf"have (?P<count>{NUMBER}) (?:\w+ )?(?P<x>kids|children|child)$", "count:{x}", "{count}"),
    rule("pets", rf"(?:have|own|keep) (?P<x>{SOME}{PETS}(?:{ENDS}.*| {NAME}))", "has:{x}", deniable=True),
    rule(
        "family",
        rf"have (?!an? (?:friend|colleague|doctor)\b)(?P<x>{SOME}{PEOPLE}(?:{ENDS}.*| {NAME}))",
        "has:{x}",
        deniable=True,
    ),
    rule(
        "possession",
        rf"(?:have|own) (?P<x>{SOME}{BELONGING}(?:{ENDS}.*| (?:\d|pro|air|{CAPITAL}).*))",
        "has:{x}",
        deniable=True,
    ),
    rule(
        "possession",
        rf"(?:have|own|use) an? (?:\d{{4}} )?i?{CAPITAL}\w+(?: (?:{CAPITAL}|\d)\w*)*$"
        rf"|use {NAME}(?: (?:for|at) .+)?$",
    ),
    rule("possession", rf"my (?:car|bike|phone|laptop|computer|camera) is an? (?:\d|{CAPITAL})\w*"),
    rule("pets", rf"my {PETS} is an? {SOME}{PETS}"),
    rule(
        "home",
        rf"my (?:house|flat|apartment|home|building) (?:has (?:no|an?|{NUMBER}) (?!leak|problem)"
        rf"|is (?:on the|in)|does not have) ?\w+",
    ),
    rule("identity", rf"be an? {SOME}(?:{PURSUER}|{PETS}){ENDS}|be a member of \w+"),
)
EVENTS = (
    rule(
        "event",
        r"(?:have )?(?:graduated|retired|passed away|died|gave birth|(?:was|got|been) (?:promoted|laid off"
        r"|fired|hired|accepted)|was born"
        rf"|(?:adopted|rescued|got) (?:an?|{NUMBER}) {SOME}{RELATIVE}{ENDS}|adopted an? \w+"
        rf"|had (?:a baby|twins|(?:\w+ )?surgery|(?:my|our) \w+ (?:baby|child))"
        rf"|(?:bought|sold|purchased|got an? new) (?:(?:my|our) )?{SOME}{BELONGING}|(?:quit|lost|left"
        rf"|changed|switched) (?:my )?jobs?"
        rf"|(?:got|started|landed|accepted) (?:an?|my) (?:new |first )?(?:job|promotion|internship"
        rf"|scholarship)|signed (?:the|a|my|our) (?:\w+ )?(?:lease|mortgage|contract)"
        rf"|(?:opened|started|launched|founded) (?:an?|my|our) {SOME}(?:{BELONGING}|startup|podcast|blog)"
        rf"|(?:started|began|took up|taken up) (?:learning|studying|playing|taking \w+ (?:classes|lessons)"
        rf"|volunteering|teaching)"
        r"|(?:broke|broken|tore|torn|fractured) my (?:\w+ )?(?:leg|arm|wrist|ankle|hip|foot|acl|knee"
        r"|collarbone)"
        rf"|(?:ran|finished|completed|won|passed|published|earned) (?:an?|my|the) {SOME}(?:marathon"
        rf"|triathlon|degree|phd|master's|thesis|novel|driving test|bar exam|award|championship|tournament)"
        rf"|joined (?:an?|the) {SOME}(?:gym|club|team|choir|band|group|army)|studied \w+(?: \w+)? at"
        rf"|became an? {SOME}(?:{JOB}|{PURSUER}))",
        needs=Needs.EVENT,
    ),
    rule(
        "event",
        rf"{ERRAND}(?:(?:went|travell?ed|flew|took a trip) to (?:{CAPITAL}\w+|an? {SOME}(?:{OCCASION}"
        rf"|festival|workshop|parade|group|retreat))|went (?:on an? {SOME}(?:trip|cruise)|camping|skiing)"
        rf"|(?:visited|joined|left) {CAPITAL}\w+"
        rf"|(?:bought|adopted|signed|joined|won|attended|launched|opened|sold) (?:an?|my|our|{NUMBER}) \w+"
        rf"|started (?:an? (?:new )?\w+|at \w+|school|college|university)|moved (?:house|home))",
        needs=Needs.PAST_DATE,
    ),
    rule(
        "plan",
        rf"{ERRAND}(?:(?:be|will be) (?:moving|relocating|flying|travell?ing|getting married|graduating"
        rf"|retiring|starting(?! to)|visiting|opening|adopting|hosting|away|abroad|in {CAPITAL}\w+"
        rf"|on (?:holiday|vacation|leave)|(?:going|heading|off|leaving|driving) (?:to|for) (?:{CAPITAL}\w+"
        rf"|an? {SOME}{OCCASION})|going (?:camping|skiing|abroad|on {SOME}{OCCASION})"
        rf"|(?:having|running|taking|attending|doing|sitting|giving) (?:the |my )?{SOME}(?:{OCCASION}|baby))"
        rf"|(?:be going to |will )?(?:move|fly|travel|leave|go) (?:to|for) {CAPITAL}\w+"
        rf"|(?:be going to |will )?(?:retire|graduate|get married|turn {NUMBER}|start (?:an?|my|at|school"
        rf"|college|university)))",
        needs=Needs.COMING_DATE,
    ),
    rule(
        "plan",
        rf"have (?:my )?{SOME}{OCCASION}|my {SOME}(?:{OCCASION}|lease|visa|passport|contract"
        rf"|birthday)(?: to \w+)? (?:is(?! not| \w+ed\b)|ends|expires|starts|leaves)",
        needs=Needs.COMING_DATE,
    ),
    rule("plan", rf"be (?:moving|relocating) to {CAPITAL}\w+|be getting married"),
)
HABITS = (
    rule(
        "habit",
        rf"{HAS_OBJECT}{FIGURATIVE}{any_of(ROUTINE_VERBS)}(?! (?:at|on|by|until) (?:\d|{WEEKDAY}\b))"
        rf"|drink$",
        "habit:{core}",
        deniable=True,
    ),
    rule(
        "habit",
        r"(?:walk|run|take the \w+) to (?:work|school|the office)|work out|do (?:yoga|pilates|crossfit"
        r"|karate|judo|pottery)|cook$|keep bees|take my (?:coffee|tea)|cannot (?:swim|drive)",
        "habit:{core}",
        deniable=True,
    ),
    rule(
        "habit",
        rf"(?:wake|get) up|{HAS_OBJECT}{FIGURATIVE}{any_of(ACTION_VERBS)}",
        "habit:{core}",
        needs=Needs.HABIT,
        deniable=True,
    ),
)
