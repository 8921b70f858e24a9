"""Which English statements are durable. The first rule that fits wins."""

from memory_graph.extraction.rules.english.words import (
    ACTION_VERBS,
    BELONGING,
    CONDITION,
    JOB,
    MONTH,
    NUMBER,
    OCCASION,
    PEOPLE,
    PETS,
    PURSUER,
    RELATIVE,
    ROUTINE_VERBS,
    SCHEDULE,
    TRAIT,
    WEEKDAY,
)
from memory_graph.extraction.rules.patterns import AMOUNT, CAPITAL, EMAIL, NAME, PHONE, any_of
from memory_graph.extraction.rules.statement import Needs, rule

# Up to three describing words, none of which starts a new phrase.
_SOME = r"(?:(?!(?:of|to|for|with|about|on|in|at|from|and|that|no|not|the|my|like)\b)[\w'.-]+,? ){0,3}"
_ENDS = r"(?=$|[,(]| (?:and|at|in|on|for|with|of|who|that|by|from|since|now|named|called|any ?more|aged|to|based|living|working|so)\b)"
_IS = r"(?:is|are)(?: now| actually| still| usually)?"
_ABOUT = r"(?:(?:now|about|around|roughly|only|up to|under|at most|max|no more than|more like|approximately) )*"
_FOR_ITEM = r"(?:.*? (?:for|on) (?P<item>.+))?"
_CHANNEL = r"(?P<x>e-?mail|text|sms|whatsapp|phone|call|telegram|post|signal)(?:s|ed|ing| messages?| calls?)?"
_SIZE = r"(?:(?:uk|us|eu) )?(?P<x>\d[\d.x/]*\w?|x{0,3}[sl]|m|(?:extra[ -])?(?:small|large)|medium)"
_GARMENT = r"(?P<item>shoe|boot|trainer|sneaker|t-shirt|shirt|top|dress|jacket|jean|trouser|pant|ring|bra)(?:e?s)?"
_PLACE = rf"(?P<x>(?:the (?={CAPITAL}))?(?!(?:an?|the|my|our|fear|hope|constant|denial|step|plan|another|linux|windows|mac|android|iphone)\b)[a-z].*)"
# What follows a verb of liking when it is a remark on the conversation rather than a taste.
_REMARK = (
    r"(?!(?:they|them|me|how|what|when|where|why|who|if|both|either|all|everything|anything|not|so|too|is|about|more|option"
    r"|to (?:know|ask|say|hear|think|see|bother|admit|be|break|wait|keep|order|cancel|return|speak|talk)"
    r"|being able|(?:hearing|seeing) |talking|chatting|waiting|an? (?:refund|replacement|exchange))\b)"
    rf"(?!the (?!{CAPITAL}|(?:outdoors|beach|sea|ocean|mountains|countryside|cold|heat|rain|snow|gym|opera"
    r"|theat(?:re|er)|cinema|summer|winter|piano|guitar|violin|colou?r \w+$|(?:smell|taste|texture) of"
    r"|(?:window|aisle) seat)\b))"
)
_FIGURATIVE = (
    r"(?!\w+ (?:up|out|off|into|over|through|along|around|back|down|away|on|sure|sense|tired|lost|confused"
    r"|stuck|an? (?:error|message|problem|blast|good|great|hard)|errors?|too|so|fun|time|care|pride|things"
    r"|.* (?:crazy|mad|nuts|insane|lesson)$|with fire|the (?:menu|options?|page|price|instructions)"
    r"|to (?:be|do|say|ask|admit)|my (?:best|mind|heart|case|words?|life)|me|the (?:same|fool|point|blame))\b)"
)
# "I go twice a week" does not say where.
_HAS_OBJECT = rf"(?!(?:go|play|do|take|use|have|make|get|wear|watch|visit|attend|practi[sc]e|own|manage)(?:$| (?:a few|{SCHEDULE}|for (?!a (?:run|walk|swim|ride))|since)))"
_ERRAND = r"(?!.*\b(?:store|shops?|supermarket|bathroom|bed|lunch|dinner|breakfast|coffee|groceries|milk|bread|website|site|page|app|checkout|gym|work|office|walk|nap)\b)"

_IDENTITY = (
    rule("identity", rf"my (?:full |first )?name {_IS} (?!not|spel|wrong|on|in|miss)(?P<x>\w.*)", "name", "{x}"),
    rule("identity", r"my (?:last name|surname) is (?!not|spel|wrong|miss)(?P<x>\w.*)", "surname", "{x}"),
    rule("identity", r"be (?:called|named) (?P<x>[\w.]+(?: \w+){0,2})$", "name", "{x}"),
    rule("identity", rf"(?:go by|prefer to be called) (?P<x>{NAME})$", "nickname", "{x}"),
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
    rule("identity", rf"(?:be|come) from {_PLACE}", "origin", "{x}"),
    rule("identity", rf"my (?:hometown|nationality|time ?zone|blood type|(?:native|first) language) {_IS} \S+"),
    rule("identity", rf"be (?:half |an? )?(?P<x>{TRAIT}){_ENDS}", "is:{x}"),
    rule("identity language", r"(?:can )?speak (?!to|with|for|of|up|too)(?P<x>.+)", "speaks:{x}", deniable=True),
    rule("identity language", r"be (?:fluent in|a native) \w+"),
    rule("family", rf"be (?P<x>married|single|divorced|engaged|widowed|separated){_ENDS}", "marital", "{x}"),
    rule("family", r"(?:have )?got(?:ten)? (?P<x>married|divorced|engaged)", "marital", "{x}", needs=Needs.EVENT),
    rule("family", r"be a (?:family|household) of \w+"),
)
_HOME_AND_WORK = (
    rule("home", rf"(?:live|reside|be (?:living|based|located)) (?:\w+ )?in {_PLACE}", "residence", "{x}"),
    rule(
        "home",
        rf"(?:have )?(?:moved|relocated) (?:back |house )?(?:from [\w ]+ )?to {_PLACE}",
        "residence",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("home", rf"live (?:in an?|with|alone|on an?) .*?\bin (?P<x>{NAME})", "residence", "{x}"),
    rule("home", r"(?:live|be living) (?:alone|abroad|downtown|(?:in|on|at|near|with|by|outside|next|close) (?!fear|hope|the moment)\w+)"),
    rule("home", rf"(?:have )?moved (?:in with|(?:in)?to an? {_SOME}(?:house|flat|apartment|town|city|farm))", needs=Needs.EVENT),
    rule("home", rf"my (?:new |home |shipping |delivery )*address {_IS} (?P<x>.*\d.*)", "address", "{x}"),
    rule("home", rf"my (?:post ?code|zip(?: code)?) {_IS} (?P<x>.*\d.*)", "postcode", "{x}"),
    rule("work", r"(?:work|(?:be|started) working|(?:got|started|have) a (?:new )?job) (?:\w+[- ]time )?as (?P<x>an? .+)", "occupation", "{x}"),
    rule("work", rf"(?:work|be working) (?:\w+[- ]time |remotely )?(?:at|for) (?!home|night|hours)(?P<x>.+)", "employer", "{x}"),
    rule("work", r"work (?!out|on (?!weekends|\w+days)|hard|with (?!kids|children|animals)|to|so|best|well|better)\w+|be working (?:remotely|from home|in \w+)", "habit:{core}", deniable=True),
    rule("work", rf"be (?:an?|the) {_SOME}(?P<x>{JOB}){_ENDS}", "occupation", "{x}"),
    rule("work", rf"be (?:the )?head of \w+|my (?:job|job title|profession|role|major) is (?!to|so|very|really)(?:an? |in )\w+"),
    rule(
        "work",
        rf"(?:have )?(?:started|began|got|landed|accepted) (?:working|a (?:new )?job) (?:at|for|with) (?P<x>.+)",
        "employer",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("work", rf"(?:run|lead|co-own) (?:an?|the|my|our) {_SOME}(?:{BELONGING}|club|team|group|agency|school|department|blog|podcast|charity|firm|practice|clinic|startup)"),
    rule("study", rf"be (?:studying|learning|volunteering|majoring in|training (?:for|to be)|saving (?:up )?for) (?!a lot|a ton|so|more|that|how|from|about|to be)\w+"),
    rule("study", rf"be (?:doing|taking|pursuing|getting) {_SOME}(?:my )?(?:phd|master'?s|mba|degree|course|classes|lessons)"),
    rule("study", rf"(?:be in|go to|attend) (?:my \w+ year|\w+ grade|college|university|(?:\w+ )?school|kindergarten)"),
)
_HEALTH = (
    rule("health allergy", r"be (?:allergic|intolerant) to (?!mondays|mornings|work|bad|stupid)(?P<x>.+)", "allergy:{x}", deniable=True),
    rule("health allergy", r"be (?P<x>\w+)[ -]intolerant", "allergy:{x}", deniable=True),
    rule("health allergy", rf"have {_SOME}(?:allergy|intolerance) to (?P<x>.+)", "allergy:{x}", deniable=True),
    rule("health allergy", r"have (?:an? )?(?:severe |mild |bad |serious )?(?P<x>[\w ]*?) ?(?:allerg(?:y|ies)|intolerance)", "allergy:{x}", deniable=True),
    rule("diet", rf"(?:be|went|became|have (?:gone|become)) (?:an? )?(?:strict )?(?P<x>vegan|vegetarian|pesc[ae]tarian){_ENDS}", "diet", "{x}", deniable=True),
    rule("diet", r"(?:went|became|have (?:gone|become)|turned) (?P<x>vegan|vegetarian|pesc[ae]tarian)", "diet", "{x}"),
    rule("diet", rf"(?:be on|follow|eat|keep) {_SOME}(?:diet|keto|kosher|halal|paleo)|be \w+[ -]free$"),
    rule("diet", r"cannot (?:eat|drink|digest|tolerate|have(?= \w+$)) (?P<x>.+)", "consumes:{x}", "no"),
    rule("diet", r"avoid (?P<x>(?!\w+ing\b).+)", "consumes:{x}", "no"),
    rule("diet", rf"{_FIGURATIVE}(?:eat|drink|consume) (?P<x>.+)", "consumes:{x}", deniable=True),
    rule("health", rf"be (?:an? )?(?:type \w+ )?(?P<x>diabetic|asthmatic|co?eliac|epileptic|ana?emic|disabled){_ENDS}", "is:{x}"),
    rule("health", rf"be (?:\w+ (?:weeks|months) )?pregnant|be expecting (?:a baby|twins|(?:our|my) \w+ (?:child|baby))", "is:pregnant"),
    rule("health", rf"(?:have|suffer from|live with|get) (?P<x>{_SOME}{CONDITION})", "has:{x}"),
    rule("health", r"(?:was|got|have been) (?:\w+ )?diagnosed with \w+", needs=Needs.EVENT),
    rule("health", r"(?:take|be (?:on|taking)) (?:\w+ ){0,3}(?:medication|meds|pills|insulin|antidepressants|statins|thinners|supplements|\w{3,}(?:formin|pril|olol|statin|oxine|aline|farin|sartan|azole|etine))"),
    rule("health", rf"(?:use|need) an? (?:wheelchair|hearing aid|cane|walker|inhaler|screen reader)"),
    rule("health", r"be (?:afraid|scared|terrified|frightened) of (?!\w+ing (?:the|my|a)|what|the (?!dark|sea|dentist))(?P<x>.+)|have a (?:fear|phobia) of \w+"),
    rule("size", rf"my (?:{_GARMENT} )?size {_IS} (?:an? )?{_SIZE}", "size:{item}", "{x}"),
    rule("size", rf"(?:be|wear|take) (?:an? )?(?:(?:men|women)'?s )?(?:(?:uk|us|eu|shoe) )?size {_SIZE}(?:.*? {_GARMENT})?", "size:{item}", "{x}"),
    rule("size", rf"(?:be|wear|take) (?:an? )?{_SIZE} (?:in )?(?:\w+ )?{_GARMENT}", "size:{item}", "{x}"),
    rule("size", rf"(?:be an?|wear an?|wear) {_SIZE}$", "size", "{x}"),
    rule("size", r"(?:be|my height is) (?:about )?(?P<x>\d[\d.,]* ?(?:cm|m|met(?:re|er)s)\b(?! away| from)|\d ?(?:'|ft|foot|feet)(?! away) ?\d*)", "height", "{x}"),
    rule("size", r"weigh (?:about |around )?(?P<x>\d+)", "weight", "{x}"),
)
_MONEY_AND_CONTACT = (
    rule(
        "budget",
        rf"my (?:(?:new|total|max|maximum|overall|current) )*(?:(?P<item>\w+) )?(?:budget|spending limit)(?: for (?P<item2>.+?))?"
        rf" (?:{_IS}|(?:has |just )?(?:gone|went|changed|increased|dropped|risen)(?: up| down)?(?: from \S+)? to) {_ABOUT}(?:between )?{AMOUNT}(?:.*? for (?P<item3>.+))?",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "budget",
        r"(?:(?:have|be on|be working with) an? (?:\w+ )?budget of|(?:can|want to|be (?:willing|looking) to) (?:\w+ )?(?:spend|afford|go up to|stretch to)"
        rf"|cannot (?:spend|afford|go) (?:more than|over|above)|(?:have )?(?:raised|increased|lowered|upped|cut) (?:my|our|the) budget to) {_ABOUT}{AMOUNT}(?! ?(?:min|hour|day|week))\b{_FOR_ITEM}",
        "budget:{item}",
        "{amount}",
    ),
    rule("budget", rf"have (?:an? )?{_ABOUT}{AMOUNT}(?: \w+)? (?:budget|to spend){_FOR_ITEM}", "budget:{item}", "{amount}"),
    rule("contact", rf"my (?:new )?(?P<item>work )?e-?mail(?: address)? {_IS} (?P<x>{EMAIL})", "email:{item}", "{x}"),
    rule("contact", rf"my (?:new )?(?P<item>work )?(?:(?:phone|mobile|cell|whatsapp)(?: number)?|number) {_IS} (?P<x>{PHONE})", "phone:{item}", "{x}"),
    rule("contact", rf"(?:(?:would )?prefer|would rather) (?:(?:to be|being|be) (?:contacted|reached|notified) |to (?:get|receive) \w+ |contact |to be )?(?:by |via |on |through |over )?{_CHANNEL}", "contact", "{x}"),
    rule("contact", r"prefer not to be (?:called|phoned|texted|emailed|contacted)"),
    rule("contact", r"(?:can (?:only )?take calls|be (?:available|free|reachable)) (?:after|before|between) \d.*", needs=Needs.HABIT),
    rule("contact", r"my preferred \w+(?: \w+){0,2} is \w+"),
)
_TASTES = (
    rule("taste", rf"my (?:all-time |absolute )?fav(?:ou?rite|e)? (?P<item>(?!part|thing|one|memor|moment)\w+(?: \w+)?) {_IS} (?P<x>.+)", "favourite:{item}", "{x}"),
    rule("taste", rf"my (?:main )?(?:hobby|hobbies|passion) (?:is|are|include) \w+"),
    rule("taste", rf"(?:hate|dislike|detest|loathe|cannot (?:stand|bear)) {_REMARK}(?!to\b)(?P<x>.+)", "taste:{x}", "no"),
    rule(
        "taste",
        r"(?:love|like|enjoy|adore|be (?:an? )?(?:\w+ )?fan of|be (?:big )?(?:into|keen on|fond of|passionate about|obsessed with|crazy about))"
        rf" {_REMARK}(?P<x>.+)",
        "taste:{x}",
        deniable=True,
    ),
    rule("taste", r"be an? (?:big |huge |massive |lifelong )?(?!big|huge)(?P<x>\w+(?: \w+)?) fan", "taste:{x}"),
    rule("taste", rf"prefer {_REMARK}(?P<x>.+?) (?:to|over|rather than) (?P<y>.+)", "prefers:{pair}", "{x}"),
    rule("taste", rf"prefer {_REMARK}\w+"),
    rule("taste", rf"support {NAME}$"),
)
_HOUSEHOLD = (
    rule("family", rf"have (?P<count>{NUMBER}) (?:\w+ )?(?P<x>kids|children|child)$", "count:{x}", "{count}"),
    rule("pets", rf"(?:have|own|keep) (?P<x>{_SOME}{PETS}(?:{_ENDS}.*| {NAME}))", "has:{x}", deniable=True),
    rule("family", rf"have (?!an? (?:friend|colleague|doctor)\b)(?P<x>{_SOME}{PEOPLE}(?:{_ENDS}.*| {NAME}))", "has:{x}", deniable=True),
    rule("possession", rf"(?:have|own) (?P<x>{_SOME}{BELONGING}(?:{_ENDS}.*| (?:\d|pro|air|{CAPITAL}).*))", "has:{x}", deniable=True),
    rule("possession", rf"(?:have|use) an? (?:\d{{4}} )?{CAPITAL}\w+(?: (?:{CAPITAL}|\d)\w*)*$|use {NAME}(?: (?:for|at) .+)?$"),
    rule("possession", rf"my (?:car|bike|phone|laptop|computer|camera|{PETS}) is an? (?!bit|little|mess|piece|total)\w+"),
    rule("home", rf"my (?:house|flat|apartment|home|building) (?:has (?:no|an?|{NUMBER}) (?!leak|problem)|is (?:on the|in)|does not have) ?\w+"),
    rule("identity", rf"be an? {_SOME}(?:{PURSUER}|{PETS}){_ENDS}|be a member of \w+"),
)
_EVENTS = (
    rule(
        "event",
        r"(?:have )?(?:graduated|retired|passed away|died|gave birth|(?:was|got|been) (?:promoted|laid off|fired|hired|accepted)|was born"
        rf"|(?:adopted|rescued|got) (?:an?|{NUMBER}) {_SOME}{RELATIVE}{_ENDS}|adopted an? \w+|had (?:a baby|twins|(?:\w+ )?surgery|(?:my|our) \w+ (?:baby|child))"
        rf"|(?:bought|sold|purchased|got an? new) (?:(?:my|our) )?{_SOME}{BELONGING}|(?:quit|lost|left|changed|switched) (?:my )?jobs?"
        rf"|(?:got|started|landed|accepted) (?:an?|my) (?:new |first )?(?:job|promotion|internship|scholarship)|signed (?:the|a|my|our) (?:\w+ )?(?:lease|mortgage|contract)"
        rf"|(?:opened|started|launched|founded) (?:an?|my|our) {_SOME}(?:{BELONGING}|startup|podcast|blog)|(?:started|began|took up|taken up) (?:learning|studying|playing|taking \w+ (?:classes|lessons)|volunteering|teaching)"
        r"|(?:broke|broken|tore|torn|fractured) my (?:\w+ )?(?:leg|arm|wrist|ankle|hip|foot|acl|knee|collarbone)"
        rf"|(?:ran|finished|completed|won|passed|published|earned) (?:an?|my|the) {_SOME}(?:marathon|triathlon|degree|phd|master's|thesis|novel|driving test|bar exam|award|championship|tournament)"
        rf"|joined (?:an?|the) {_SOME}(?:gym|club|team|choir|band|group|army)|studied \w+(?: \w+)? at|became an? {_SOME}(?:{JOB}|{PURSUER}))",
        needs=Needs.EVENT,
    ),
    rule(
        "event",
        rf"{_ERRAND}(?:(?:went|travell?ed|flew|took a trip) to (?:{CAPITAL}\w+|an? {_SOME}(?:{OCCASION}|festival|workshop|parade|group|retreat))|went (?:on an? {_SOME}(?:trip|cruise)|camping|skiing)|(?:visited|joined|left) {CAPITAL}\w+"
        rf"|(?:bought|adopted|signed|joined|won|attended|launched|opened|sold) (?:an?|my|our|{NUMBER}) \w+|started (?:an? (?:new )?\w+|at \w+|\w+ing|school|college|university)|moved (?:house|home))",
        needs=Needs.PAST_DATE,
    ),
    rule(
        "plan",
        rf"{_ERRAND}(?:(?:be|will be) (?:moving|relocating|flying|travell?ing|getting married|graduating|retiring|starting|visiting|opening|adopting|hosting|due|away|abroad|in {CAPITAL}\w+"
        rf"|on (?:holiday|vacation|leave)|(?:going|heading|off|leaving|driving) (?:to|for) (?:{CAPITAL}\w+|an? {_SOME}{OCCASION})|going (?:camping|skiing|abroad|on {_SOME}{OCCASION})"
        rf"|(?:having|running|taking|attending|doing|sitting|giving) (?:the |my )?{_SOME}(?:{OCCASION}|baby))"
        rf"|(?:be going to |will )?(?:move|fly|travel|leave|go) (?:to|for) {CAPITAL}\w+|(?:be going to |will )?(?:retire|graduate|get married|turn {NUMBER}|start (?:an?|my|at|school|college|university)))",
        needs=Needs.COMING_DATE,
    ),
    rule("plan", rf"have (?:my )?{_SOME}{OCCASION}|my {_SOME}(?:{OCCASION}|lease|visa|passport|contract|birthday)(?: to \w+)? (?:is(?! not| \w+ed\b)|ends|expires|starts|leaves)", needs=Needs.COMING_DATE),
    rule("plan", rf"be (?:moving|relocating) to {CAPITAL}\w+|be getting married"),
)
_HABITS = (
    rule("habit", rf"{_HAS_OBJECT}{_FIGURATIVE}{any_of(ROUTINE_VERBS)}(?! (?:at|on|by|until) (?:\d|{WEEKDAY}\b))|drink$", "habit:{core}", deniable=True),
    rule("habit", rf"(?:walk|run|take the \w+) to (?:work|school|the office)|work out|do (?:yoga|pilates|crossfit|karate|judo|pottery)|cook$|keep bees|take my (?:coffee|tea)|cannot (?:swim|drive)", "habit:{core}", deniable=True),
    rule("habit", rf"(?:(?:wake|get) up|{_HAS_OBJECT}{_FIGURATIVE}{any_of(ACTION_VERBS)})(?! (?:never|always|been|\w+ed)\b)", "habit:{core}", needs=Needs.HABIT, deniable=True),
)

RULES = (*_IDENTITY, *_HOME_AND_WORK, *_HEALTH, *_MONEY_AND_CONTACT, *_TASTES, *_EVENTS, *_HOUSEHOLD, *_HABITS)
