"""Pieces of pattern that the English rules share."""

from memory_graph.rules.english.words import ADVERB, SCHEDULE
from memory_graph.rules.patterns import CAPITAL

# Up to three describing words, none of which starts a new phrase.
SOME = r"(?:(?!(?:of|to|for|with|about|on|in|at|from|and|that|no|not|the|my|like)\b)[\w'.-]+,? ){0,3}"
ENDS = (
    r"(?=$|[,(]| (?:and|at|in|on|for|with|of|who|that|by|from|since|now|named|called|any ?more|aged|to|based"
    r"|living|working|so)\b)"
)
IS = r"(?:is|are)(?: now| actually| still| usually)?"
ABOUT = (
    r"(?:(?:now|about|around|roughly|only|up to|under|at most|max|no more than|more like|approximately) )*"
)
FOR_ITEM = r"(?:.*? (?:for|on) (?P<item>.+))?"
CHANNEL = r"(?P<x>e-?mail|text|sms|whatsapp|phone|call|telegram|post|signal)(?:s|ed|ing| messages?| calls?)?"
SIZE = r"(?:(?:uk|us|eu) )?(?P<x>\d[\d.x/]*\w?|x{0,3}[sl]|m|(?:extra[ -])?(?:small|large)|medium)"
GARMENT = (
    r"(?P<item>shoe|boot|trainer|sneaker|t-shirt|shirt|top|dress|jacket|jean|trouser|pant|ring|bra)(?:e?s)?"
)
PLACE = (
    rf"(?P<x>(?:the (?={CAPITAL}))?(?!(?:an?|the|my|our|fear|hope|constant|denial|step|plan|another|linux"
    rf"|windows|mac|android|iphone)\b)[a-z].*)"
)
# A name, and not a complaint about one: "my username is wrong", "my name is misspelled".
GIVEN = (
    r"(?!(?-i:not|wrong|(?:in)?correct|(?:in)?valid|right|fine|gone|taken|different|un\w+able|on|in|the|an?|too"
    r"|already|no|spelt|[a-z]{3,}(?:ed|ing))\b)(?P<x>[\w\"'][\w.\"'-]*(?: [\w.'-]+){0,3})(?=$|,| and )"
)
# What follows a verb of liking when it is a remark on the conversation rather than a taste.
REMARK = (
    r"(?!(?:they|them|me|how|what|when|where|why|who|if|both|either|all|everything|anything|not|so|too|is"
    r"|about|more|option|through|that|em|to(?: watch| play| help| go| do)?$"
    r"|to (?:know|ask|say|hear|think|see|bother|admit|be|break|wait|keep|order|cancel|return|speak|talk)"
    r"|being able|(?:hearing|seeing) |talking|chatting|waiting|an? (?:refund|replacement|exchange))\b)"
    rf"(?!the (?!{CAPITAL}|(?:outdoors|beach|sea|ocean|mountains|countryside|cold|heat|rain|snow|gym|opera"
    r"|theat(?:re|er)|cinema|summer|winter|piano|guitar|violin|colou?r \w+$|(?:smell|taste|texture) of"
    r"|(?:window|aisle) seat)\b))"
)
FIGURATIVE = (
    r"(?!\w+ (?:up|out|off|into|over|through|along|around|back|down|away|on|too|so|time|care|pride|things"
    r"|.* (?:crazy|mad|nuts|insane|lesson)$|with fire|an? (?:error|message|problem|good|great|hard)"
    r"|to (?:be|do|say|ask|admit)|my (?:best|mind|heart|case|words?|life)|me|the (?:same|fool|point|blame))\b)"
)
# "I go twice a week" does not say where, nor "I play a lot" what.
HAS_OBJECT = (
    r"(?!(?:go|play|do|take|use|wear|watch|visit|attend|practi[sc]e|manage|rent|collect|buy|order|meet|call"
    rf"|skip|avoid|listen)(?:$| (?:a (?:few|lot|bit)|{SCHEDULE}|{ADVERB}|\w+ly|for (?!a (?:run|walk|swim|ride))"
    r"|since|ever|when|towards|after|halfway|some$|any$)\b))"
)
ERRAND = (
    r"(?!.*\b(?:store|shops?|supermarket|bathroom|bed|lunch|dinner|breakfast|coffee|groceries|milk|bread"
    r"|website|site|page|app|checkout|gym|work|office|walk|nap)\b)"
)
