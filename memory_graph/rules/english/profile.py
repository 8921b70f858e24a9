"""English rules for who someone is: identity, home, work, health, sizes, budget and contact."""

from memory_graph.rules.english.fragments import (
    ABOUT,
    CHANNEL,
    ENDS,
    FIGURATIVE,
    FOR_ITEM,
    GARMENT,
    GIVEN,
    IS,
    PLACE,
    SIZE,
    SOME,
)
from memory_graph.rules.english.words import BELONGING, CONDITION, JOB, MONTH, NUMBER, TRAIT
from memory_graph.rules.patterns import AMOUNT, CODE, EMAIL, NAME, PHONE
from memory_graph.rules.predicates import Needs, rule

IDENTITY = (
    rule("identity", rf"my (?:full |first )?name {IS} {GIVEN}", "name", "{x}"),
    rule("identity", rf"my (?:last name|surname) is {GIVEN}", "surname", "{x}"),
    rule("identity", r"be (?:called|named) (?P<x>[\w.]+(?: \w+){0,2})$", "name", "{x}"),
    rule("identity", rf"(?:go by|prefer to be called) (?P<x>{NAME})$", "nickname", "{x}"),
    rule("identity", rf"prefer not to be called (?P<x>{NAME})$", "nickname", "not {x}"),
    rule("identity", r"my pronouns are (?P<x>.+)", "pronouns", "{x}"),
    rule(
        "identity",
        rf"(?:be|(?:have )?turned) (?P<x>{NUMBER})(?: (?:years?|months) old| yo|(?= last| now$|$| and | yesterday))",
        "age",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("identity", rf"my (?:birthday|date of birth) is (?P<x>.*(?:\d|{MONTH}).*)", "birthday", "{x}"),
    rule("identity", r"my (?:wedding )?anniversary is .*\d.*"),
    rule("identity", r"(?:was|were) (?:born|raised) (?:and raised )?(?:in|on)|grew up (?:in|on|near)"),
    rule("identity", rf"(?:be|come) from {PLACE}", "origin", "{x}"),
    rule(
        "identity", rf"my (?:hometown|nationality|time ?zone|blood type|(?:native|first) language) {IS} \S+"
    ),
    rule("identity", rf"be (?:half |an? )?(?P<x>{TRAIT}){ENDS}", "is:{x}"),
    rule(
        "identity language", r"(?:can )?speak (?!to|with|for|of|up|too)(?P<x>.+)", "speaks:{x}", deniable=True
    ),
    rule("identity language", r"be (?:fluent in|a native) \w+"),
    rule("family", rf"be (?P<x>married|single|divorced|engaged|widowed|separated){ENDS}", "marital", "{x}"),
    rule(
        "family",
        r"(?:have )?got(?:ten)? (?P<x>married|divorced|engaged)",
        "marital",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("family", r"be a (?:family|household) of \w+"),
)
HOME_AND_WORK = (
    rule("home", rf"(?:live|reside|be (?:living|based|located)) (?:\w+ )?in {PLACE}", "residence", "{x}"),
    rule(
        "home",
        rf"(?:have )?(?:moved|relocated) (?:back |house )?(?:from [\w ]+ )?to {PLACE}",
        "residence",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("home", rf"live (?:in an?|with|alone|on an?) .*?\bin (?P<x>{NAME})", "residence", "{x}"),
    rule(
        "home",
        r"(?:live|be living) (?:alone|abroad|downtown|(?:in|on|at|near|with|by|outside|next|close) (?!fear"
        r"|hope|the moment)\w+)",
    ),
    rule(
        "home",
        rf"(?:have )?moved (?:in with|(?:in)?to an? {SOME}(?:house|flat|apartment|town|city|farm))",
        needs=Needs.EVENT,
    ),
    rule("home", rf"my (?:new |home |shipping |delivery )*address {IS} (?P<x>.*\d.*)", "address", "{x}"),
    rule("home", rf"my (?:post ?code|zip(?: code)?) {IS} (?P<x>.*\d.*)", "postcode", "{x}"),
    rule(
        "work",
        r"(?:work|(?:be|started) working|(?:got|started|have) a (?:new )?job) (?:\w+[- ]time )?as"
        r" (?P<x>an? .+)",
        "occupation",
        "{x}",
    ),
    rule(
        "work",
        r"(?:work|be working) (?:\w+[- ]time |remotely )?(?:at|for) (?!home|night|hours)(?P<x>.+)",
        "employer",
        "{x}",
    ),
    rule(
        "work",
        r"work (?!out|on (?!weekends|\w+days)|hard|with (?!kids|children|animals)|to|so|best|well|better)\w+"
        r"|be working (?:remotely|from home|in \w+)",
        "habit:{core}",
        deniable=True,
    ),
    rule("work", rf"be (?:an?|the) {SOME}(?P<x>{JOB}){ENDS}", "occupation", "{x}"),
    rule(
        "work",
        r"be (?:the )?head of \w+|my (?:job|job title|profession|role|major) is (?!to|so|very"
        r"|really)(?:an? |in )\w+",
    ),
    rule(
        "work",
        r"(?:have )?(?:started|began|got|landed|accepted) (?:working|a (?:new )?job) (?:at|for|with)"
        r" (?P<x>.+)",
        "employer",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule(
        "work",
        rf"(?:run|lead|co-own) (?:an?|the|my|our) {SOME}(?:{BELONGING}|club|team|group|agency|school"
        rf"|department|blog|podcast|charity|firm|practice|clinic|startup)",
    ),
    rule(
        "study",
        r"be (?:studying|learning|volunteering|majoring in|training (?:for|to be)|saving (?:up )?for)"
        r" (?!a lot|a ton|so|more|that|how|from|about|to be)\w+",
    ),
    rule(
        "study",
        rf"be (?:doing|taking|pursuing|getting) {SOME}(?:my )?(?:phd|master'?s|mba|degree|course|classes"
        rf"|lessons)",
    ),
    rule(
        "study",
        r"(?:be in|go to|attend) (?:my \w+ year|\w+ grade|college|university|(?:\w+ )?school|kindergarten)",
    ),
)
HEALTH = (
    rule(
        "health allergy",
        r"be (?:allergic|intolerant) to (?!mondays|mornings|work|bad|stupid)(?P<x>.+)",
        "allergy:{x}",
        deniable=True,
    ),
    rule("health allergy", r"be (?P<x>\w+)[ -]intolerant", "allergy:{x}", deniable=True),
    rule("health allergy", rf"have {SOME}(?:allergy|intolerance) to (?P<x>.+)", "allergy:{x}", deniable=True),
    rule(
        "health allergy",
        r"have (?:an? )?(?:severe |mild |bad |serious )?(?P<x>[\w ]*?) ?(?:allerg(?:y|ies)|intolerance)",
        "allergy:{x}",
        deniable=True,
    ),
    rule(
        "diet",
        rf"(?:be|went|became|have (?:gone|become)) (?:an? )?(?:strict )?(?P<x>vegan|vegetarian"
        rf"|pesc[ae]tarian){ENDS}",
        "diet",
        "{x}",
        deniable=True,
    ),
    rule(
        "diet",
        r"(?:went|became|have (?:gone|become)|turned) (?P<x>vegan|vegetarian|pesc[ae]tarian)",
        "diet",
        "{x}",
    ),
    rule("diet", rf"(?:be on|follow|eat|keep) {SOME}(?:diet|keto|kosher|halal|paleo)|be \w+[ -]free$"),
    rule("diet", r"cannot (?:eat|drink|digest|tolerate|have(?= \w+$)) (?P<x>.+)", "consumes:{x}", "no"),
    rule("diet", r"avoid (?P<x>(?!\w+ing\b).+)", "consumes:{x}", "no"),
    rule("diet", rf"{FIGURATIVE}(?:eat|drink|consume) (?P<x>.+)", "consumes:{x}", deniable=True),
    rule(
        "health",
        rf"be (?:an? )?(?:type \w+ )?(?P<x>diabetic|asthmatic|co?eliac|epileptic|ana?emic|disabled){ENDS}",
        "is:{x}",
    ),
    rule(
        "health",
        r"be (?:\w+ (?:weeks|months) )?pregnant|be expecting (?:a baby|twins|(?:our|my) \w+ (?:child|baby))",
        "is:pregnant",
    ),
    rule("health", rf"(?:have|suffer from|live with|get) (?P<x>{SOME}{CONDITION})", "has:{x}"),
    rule("health", r"(?:was|got|have been) (?:\w+ )?diagnosed with \w+", needs=Needs.EVENT),
    rule(
        "health",
        r"(?:take|be (?:on|taking)) (?:\w+ ){0,3}(?:medication|meds|pills|insulin|antidepressants|statins"
        r"|thinners|supplements|\w{3,}(?:formin|pril|olol|statin|oxine|aline|farin|sartan|azole|etine))",
    ),
    rule("health", r"(?:use|need) an? (?:wheelchair|hearing aid|cane|walker|inhaler|screen reader)"),
    rule(
        "health",
        r"be (?:afraid|scared|terrified|frightened) of (?!\w+ing (?:the|my|a)|what"
        r"|the (?!dark|sea|dentist))(?P<x>.+)|have a (?:fear|phobia) of \w+",
    ),
    rule("size", rf"my (?:{GARMENT} )?size {IS} (?:an? )?{SIZE}", "size:{item}", "{x}"),
    rule(
        "size",
        rf"(?:be|wear|take) (?:an? )?(?:(?:men|women)'?s )?(?:(?:uk|us|eu|shoe) )?size"
        rf" {SIZE}(?:.*? {GARMENT})?",
        "size:{item}",
        "{x}",
    ),
    rule("size", rf"(?:be|wear|take) (?:an? )?{SIZE} (?:in )?(?:\w+ )?{GARMENT}", "size:{item}", "{x}"),
    rule("size", rf"(?:be an?|wear an?|wear) {SIZE}$", "size", "{x}"),
    rule(
        "size",
        r"(?:be|my height is) (?:about )?(?P<x>\d[\d.,]* ?(?:cm|m|met(?:re|er)s)\b(?! away| from)"
        r"|\d ?(?:'|ft|foot|feet)(?! away) ?\d*)",
        "height",
        "{x}",
    ),
    rule("size", r"weigh (?:about |around )?(?P<x>\d+)", "weight", "{x}"),
)
MONEY_AND_CONTACT = (
    rule(
        "budget",
        rf"my (?:(?:new|total|max|maximum|overall|current) )*(?:(?P<item>\w+) )?(?:budget"
        rf"|spending limit)(?: for (?P<item2>.+?))?"
        rf" (?:{IS}|(?:has |just )?(?:gone|went|changed|increased|dropped|risen)(?: up"
        rf"| down)?(?: from \S+)? to) {ABOUT}(?:between )?{AMOUNT}(?:.*? for (?P<item3>.+))?",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "budget",
        r"(?:(?:have|be on|be working with) an? (?:\w+ )?budget of|(?:can|want to|be (?:willing|looking) to)"
        r" (?:\w+ )?(?:spend|afford|go up to|stretch to)"
        rf"|cannot (?:spend|afford|go) (?:more than|over|above)|(?:have )?(?:raised|increased|lowered|upped"
        rf"|cut) (?:my|our|the) budget to) {ABOUT}{AMOUNT}(?! ?(?:min|hour|day|week))\b{FOR_ITEM}",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "budget",
        rf"have (?:an? )?{ABOUT}{AMOUNT}(?: \w+)? (?:budget|to spend){FOR_ITEM}",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "contact",
        rf"my (?:new )?(?P<item>work )?e-?mail(?: address)? {IS} (?P<x>{EMAIL})",
        "email:{item}",
        "{x}",
    ),
    rule(
        "contact",
        rf"my (?:new )?(?P<item>work )?(?:(?:phone|mobile|cell|whatsapp)(?: number)?|number) {IS}"
        rf" (?P<x>{PHONE})",
        "phone:{item}",
        "{x}",
    ),
    rule(
        "contact",
        rf"(?:(?:would )?prefer|would rather) (?:(?:to be|being|be) (?:contacted|reached|notified) "
        rf"|to (?:get|receive) \w+ |contact |to be )?(?:by |via |on |through |over )?{CHANNEL}",
        "contact",
        "{x}",
    ),
    rule("contact", r"prefer not to be (?:called|phoned|texted|emailed|contacted)"),
    rule(
        "contact",
        r"(?:can (?:only )?take calls|be (?:available|free|reachable)) (?:after|before|between) \d.*",
        needs=Needs.HABIT,
    ),
    rule(
        "identifier",
        rf"my (?:new )?(?P<item>(?:\w+ )?(?:user ?name|handle|gamer ?tag|login|screen name)) {IS} @?{GIVEN}$",
        "id:{item}",
        "{x}",
    ),
    rule(
        "identifier",
        rf"my (?:new )?(?!.*\b(?:card|security|pin|secret)\b)"
        rf"(?P<item>(?:[\w-]+ ){{0,2}}(?:number|no\.?|#|id|ref(?:erence)?|plate)|order|ticket|booking"
        rf"|(?:booking|tracking|confirmation|customer) code) {IS} {CODE}$",
        "id:{item}",
        "{x}",
    ),
    rule(
        "contact",
        rf"want (?:to (?:get|receive) )?(?:the )?(?P<x>{SOME}(?:marketing \w+|newsletters?|reminders|notifications))$",
        "wants:{x}",
        deniable=True,
    ),
    rule("contact", r"my preferred \w+(?: \w+){0,2} is \w+"),
)
