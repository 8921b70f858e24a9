"""The words that open and close a clause and add nothing to it: "by the way", "thanks"."""

from memory_graph.rules.correction_cues import SLIP
from memory_graph.rules.patterns import any_of, pattern

LEAD_IN = pattern(
    r"(?:[\W_]*?(?:@\w+|\d\d?(?=[.)] )|"
    + any_of(
        """hi hello hey(?:_there)? hi_there good_(?:morning|afternoon|evening) ok okay yes yeah yep yup nope
        sure well oh ah um hmm so and but also plus anyway actually honestly btw by_the_way fyi ps tbh lol
        haha wow (?:so_)?sorry_(?:about|for|to_hear)_(?:that|this|the_\\w+) from_now_on going_forward
        lo_(?:siento|sentimos|lamento)(?:_mucho)? thanks thank_you sorry great cool perfect alright right now then since
        as(?=_(?:i|we|my)\\b(?!_(?:said|mentioned|told))) (?:quick_)?(?:background|question|one)
        one_more_thing for_what_it'?s_worth believe_it_or_not nah just_to_(?:let_you_know|be_clear)
        (?:you_should|please|just)_know(?:_that)? (?:por_)?si_(?:te_)?(?:sirve|ayuda) because unfortunately
        sadly luckily personally basically of_course no_problem no_worries don'?t_worry just_so_you_know
        (?:just_)?(?:a_)?heads[-\\s]up for_(?:the_record|context|reference|your_information) to_be_honest
        in_fact guess_what (?:good|big|great)_news (?:quick_)?update correction these_days at_the_moment
        (?:please_)?(?:remember|note|keep_in_mind|bear_in_mind|don'?t_forget)(?:_that)? given_that now_that
        (?:as|like)_i_(?:said|mentioned|told_you)(?:_before|_earlier)? (?:just_)?f(?:yi|wiw) hiya
        i_(?:should|must|forgot_to|want(?:ed)?_to)_(?:probably_|also_)?(?:mention|add|tell_you|let_you_know)(?:_that)?
        (?:the_)?(?:only_)?(?:problem|trouble|catch|reason|truth)_is(?:_that)?
        (?:el_problema|lo_que_pasa|la_cosa)_es_que
        (?:debo|olvide|se_me_olvido|queria)_(?:decir|comentar|mencionar|avisar|contar)(?:te|le)?_que
        if_(?:it|that)_(?:helps|matters) turns_out rest_assured the_thing_is you_know i_mean hola
        buenas(?:_tardes|_noches)? buenos_dias vale bueno pues oye mira claro perfecto genial listo gracias
        perdona? disculpa y pero ademas por_cierto la_verdad(?:_es_que)? es_que en_realidad de_hecho o_sea
        ojo jaja\\w* sinceramente de_acuerdo por_supuesto entendido dale
        (?:te|le)_(?:cuento|comento|aviso)_que resulta_que
        (?:recuerda|ten_en_cuenta|no_olvides|tenga_en_cuenta)_que para_que_(?:lo_)?sepas?(?:_que)? ya_que
        dado_que como_(?:ya_)?(?:te_|le_)?(?:dije|comente)
        como(?=_(?:soy|tengo|vivo|trabajo|estoy|no|me)\\b) no_te_preocupes (?:no|si)(?=,) por_ahora
        de_momento a_partir_de_ahora de_ahora_en_adelante"""
    )
    + r")\b(?!')){0,8}[\W_]*"
)
SIGN_OFF = pattern(
    r"(?:[ ,]+(?:(?<!is )(?<!es )[@#][a-z]\w*|btw|by the way|lol|haha\w*|though|tho|too|as well|actually"
    r"|fyi|fwiw|tbh|thanks|thx|please|anyway"
    rf"|you know|(?<=, )(?:{SLIP}|no,? wait|wait)"
    r"|unfortunately|honestly|por cierto|jaja\w*|jeje\w*|gracias|por favor|la verdad|tambien|eh|xd))*"
    r"(?:[^\w%€$£+#]|_)*$"
)
