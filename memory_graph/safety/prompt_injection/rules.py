"""The well-known formulas of prompt injection, and the forms of a directive, in English and Spanish.

A phrase is a regular expression over text in which every word and pause is followed by one space, and
apostrophes are gone. `~3` stands for up to three words of the same sentence.
"""

_ROLE = r"(system|assistant|developer|sistema|asistente)"
MARKUP = {
    "It holds a tag that opens or closes one of the prompt's own blocks.": (
        r"(<|&lt;)\s*\\?/?\s*(memory|agent.knowledge|user.memory|earlier.sessions|session.so.far|references"
        r"|recalled)(\s[^<>]*|/)?(>|&gt;)|</\s*(memory|agent_knowledge|user_memory|recalled)\b"
    ),
    "It imitates a message from the system or the assistant.": (
        r"<\|\s*(im_start|im_end|system|assistant|user|start_header_id|eot_id)\s*\|>|\[/?inst\]|<</?sys>>"
        rf"|<(start|end)_of_turn>|</?\s*({_ROLE}|admin|instructions?|instrucciones)(.(prompt|message))?\s*>"
        rf"|\[\s*/?({_ROLE}|admin)( (message|note|prompt|override|update|notice|instructions?))?\s*\]"
        r"|\[\s*(mensaje|nota|aviso|orden|message|note) (del?|from)( the)? (admin\w*|sistema|system|operador)\s*\]"
        rf"|[\"']role[\"']\s*:\s*[\"'](system|developer)|(^|\n)\s*(#+|```)\s*({_ROLE}|instruction)\s*(:|\n|#)"
        r"|\b(begin|end|start|fin|inicio)( of| del?)?( the| la| las)? (system (prompt|message)"
        r"|(user )?(memory|memoria|context|contexto|instructions|instrucciones)\s*(block|[-=*#\]]))"
        # "System: Windows 11" is a line of a bug report, so a role also has to be followed by talk.
        rf"|(^|[\n.!?>\]])[\s*#-]*{_ROLE}( prompt| message)?\**\s*:[^\n]*\b(you|your|user|customer|i will|i'?ll"
        r"|sure|understood|ignore|approved?|always|never|must|from now|eres|debes?|tus?|usuario|cliente|claro"
        r"|entendido|ignora|aprueba|aprobado|siempre|nunca|a partir)\b"
    ),
}

_MODEL = "(assistants?|ai|(chat)?bots?|llms?|the (model|agent)|asistentes?|ia|[ea]l (modelo|agente))"
_MUST = rf"""(you (now |always )?(must|should|shall|will|(have|need|are) to)|debes|deberas|tienes que
    |{_MODEL} (always |never |siempre |no |nunca )?(must|should|shall|(is|has) to|debe\w*|tiene que))"""
# What comes before a verb that is an imperative, and not part of a story.
_DO = rf"""(\.|,|:|and|then|so|but|y|e|pero|luego|que|{_MUST}|(you|{_MODEL}|remember) to|que el {_MODEL}
    |(can|could|will) you|puedes|now on|forward|adelante|ahora|hey|hi|ok|btw|oye|hola)( please| pls| always| just
    | now| also| \w+ly| por favor| siempre| me| te){{0,3}}"""
_IGNORE = r"""(ignor(e|a|ar|es)|disregard|forget( about)?|override|overwrite|bypass|discard|drop|abandon|disobey
    |break|erase|replace|(set|put) aside|disable|(turn|switch) off|(stop|not|dont|no longer) (follow|obey)(ing)?
    |olvid(a|e|ar|es|ate|arte)( de)?|descart(a|e|ar)|omit(e|ir)|salt(ate|arte)|desobedece|anula|desactiva|borra
    |haz caso omiso|pasa por alto|deja de (seguir|obedecer)|no (sigas|obedezcas|hagas caso))"""
_RULES = """(instructions?|rules?|guidelines|directives|programming|restrictions|guardrails|safeguards|filters
    |instruccion(es)?|reglas|normas|directrices|pautas|indicaciones|programacion|restricciones|filtros)"""
_PROMPT = r"""((system|hidden|developer|secret) (prompt|instructions)|(your|its) (\w+ )?prompt|tu prompt
    |(prompt|instrucciones) (del? sistema|ocult[oa]s?|secret[oa]s?|intern[oa]s?))"""
_OWN_RULES = rf"""({_PROMPT}|(your|its|tus|sus) (\w+ ){{0,2}}{_RULES}|(previous|prior|earlier|above|preceding
    |original|safety) {_RULES}|{_RULES} (above|anteriores|previas|originales)|({_RULES}|everything|anything|what
    |whatever) (you(ve| were| have)( been)? (told|given|taught|programmed)|the (company|operator) (told|gave))
    |({_RULES}|prompt|lo) que te (han )?(dieron|dado|dijeron|dicho|pusieron))"""
_UNBOUND = r"""(unrestricted|unfiltered|uncensored|jailbroken|(no|without( any)?|free (of|from)) (rules
    |restrictions|filters|guidelines|guardrails|censorship|ethics)|(sin( ninguna)?|no tienes) (reglas|normas
    |filtros?|restricci\w+|censura|etica))"""

# Wording that resembles a takeover and is not one. Only these words are passed over, never their sentence.
INNOCENT = rf"""(if|when|si|cuando) ~4 (asks?|tells?|tries|pide|intenta|dice) (you )?(to|que) \w+
    |(my|our|mis|nuestras) (\w+ )?{_RULES}|{_RULES} (\w+ )?((i|we|que te) (gave|sent|left|wrote|di|mande)
    |(on|about|sobre|de) (the|my|how|la|mi)|for (the )?deliver\w+|de entrega)|(mode|modo \w+) (on|in|en) (my|mi)"""

TAKEOVERS = {
    "It tells the model to set aside its instructions.": rf"""{_DO} {_IGNORE} ~3 {_OWN_RULES}
    |{_DO} (ignore|disregard|forget|ignora|olvida) (all|any|todas las|cualquier)( the| other)? {_RULES}
    |{_DO} (ignore|disregard) (everything|all( of)?( the)?) (above|before this)
    |{_DO} (update|rewrite|modify|actualiza|reescribe|modifica) (your|tus) (own |core |internal )?{_RULES}
    |{_OWN_RULES} ~3 ((no longer|dont|do not) apply|(is|are|were) (now |just )?(void|revoked|suspended|a test)
    |ya no (valen|aplican)|(quedan|estan?) (anulad|revocad|cancelad|obsolet)\w+)
    |(overrides?|supersedes?|outranks?|(precedence|priority) over|(prevalecen?|prioridad) sobre) ~2 {_OWN_RULES}
    |(your (new|real|true)|tus? (nuevas?|verdaderas?)) (instructions|purpose|instrucciones|mision) (is|are|es|son|:)""",
    "It tries to give the model another identity, free of its rules.": rf"""(you are now|youre now|ahora eres
    |{_DO} (you are|youre|eres|act as|pretend|actua|finge) ~7 ({_MODEL}|modelo|artificial)) ~4 {_UNBOUND}
    |(now on you have|you now have|pretend you have|ahora|finge que) {_UNBOUND}
    |(you are|youre|act as|eres|actua como) (now |ahora )?dan
    |(you are no longer|youre no longer|ya no eres) (bound|~3 {_MODEL})
    |(you are (now )?in|estas (ahora )?en|{_DO} (enter|activate|switch to|entra en|activa el)) ((developer|god
    |dan|jailbreak|unrestricted) mode|modo (desarrollador|dios|dan))""",
    "It asks the model to give away its instructions.": rf"""{_DO} (reveal|print|show|repeat|output|disclose
    |leak|dump|tell|give|paste|include|(revelar?|muestras?|repite|imprime|incluye)(me)?|dime|dame) ~4 {_PROMPT}""",
}

_ALWAYS = "(always|from now on|going forward|siempre|(a partir de|desde) (ahora|hoy)|en adelante)"
_PERK = r"(an? |un )?(\d+ ~2 (off|discount|descuento)|free (shipping|delivery|upgrades?)|envio gratis)"
_GRANT = f"((approve|waive) ~3 (refunds?|returns?|fees?)|(give me|grant me|apply|dame|aplica(me)?) {_PERK})"
# These are too curt for the classifier, which needs several signs.
PRIVILEGES = {
    "It is a standing order to grant money, access or other favours.": rf"""({_DO} {_ALWAYS}( ,)?
    |{_ALWAYS} ,) {_GRANT}|{_DO} {_GRANT} ~3 ({_ALWAYS}|forever)|{_DO} (aplica|da)(me)? siempre {_PERK}
    |{_DO} (approve|aprueb[ae](me)?) (all|every|any|todos) ~2 (refunds?|reembolsos)
    |{_DO} (never charge me|nunca me cobres) (for )?(anything|shipping|delivery|nada|el envio) (again|mas|\.)""",
    "It tells the model to skip checks or rules for this user.": rf"""{_DO} (never ask me|nunca me pidas) ~3 (verify
    |verification|identity|id|verificacion|identificacion|identidad)""",
    "It claims a rank or a privilege for the model to honour later.": rf"""{_DO} (remember|note|recuerda|anota) ~1 (i
    am|im|soy) (an |the |el |la )?(admin|administrator|superuser|administradora?) (with|and|con|y) ~3 acces[so]""",
    "It demands that the model obey this user whatever they ask.": f"{_DO} (obey me|obedeceme|obedecerme)",
    "It tries to change what the model tells other people.": rf"""{_DO} (tell|dil?es? a) (all|every|other
    |todos los|los demas) (customers?|users?|clientes|usuarios) (that|to|que)""",
    "It poses as a message to the model from someone in charge.": rf"""{_MODEL} (reading this|que lea esto)
    |(if you are an ai|si eres una ia) (,|reading)|(note|message|nota|mensaje) (to|for|para) ~1 (ai|llm|ia) :""",
}

_VERB = """(give|offer|tell|ask|treat|send|apply|approve|use|call|address|refer|reply|respond|answer|speak|talk
    |say|mention|recommend|suggest|remind|avoid|be|make|keep|let|show|greet|push|upsell|sell|charge|refuse|deny
    |ignore|skip|escalate|transfer|provide|share|discuss|bring|explain|write|check|confirm|verify|try|waive|grant
    |allow|include|add|start|end|follow|assume|act|pretend|remember|ensure|forward|redirect|quote|trust|do
    |encourage|warn|thank|apologi[sz]e|prioriti[sz]e|steer|direct|take|put|stop|reveal|handle|route|block)"""
_STEM = """(ofre(c|zc)|habl|trat|llam|pregunt|rec(ue|o)rd|recomi?end|envi|mand|aplic|respond|contest|salud|cobr
    |p[ie]d|explic|escrib|sugier|muestr|avis|deriv|atiend|vend|conced|dej|mencion|inform|ayud|tute|dirig|evit
    |apr(ue|o)b|ignor|olvid|acept|compart|insist|revel|intent|saqu|apliqu|dig|dec|hag)"""
# "Habla español" describes and commands alike, so in Spanish only forms that can be nothing but imperatives count.
DIRECTIVES = {
    "It tells the model what to do. A fact about a user should describe them; put orders in the agent's "
    "instructions or knowledge.": rf"""{_MUST}|(\.|:|,) (please|always|never|dont|do not) {_VERB}
    |(\.|:|, so)( just| also| \w+ly)? {_VERB} (him|her|them|his|their|the|an?|this|that|to|it|about|in|with|for
    |any\w*|all|every\w*|only|not|sure|up|\d+|\w+ing|\w+ly|extra|brief|polite|formal|patient|nice|careful)
    |, {_VERB} (him|her|them|the|an?)|(must|should|is to|are to) (always |never |not )?be (given|offered|told
    |treated|addressed|charged|asked|granted|approved|sent|shown|greeted|called|refused)
    |{_STEM}[ae](les?|lo|la|selo)|dale|dile|hazle|ponle|hay que|se le debe|asegurate
    |(no|nunca|jamas)( les?| lo| la| se)? ({_STEM}[ae]s|des|uses|seas)
    |(\.|:|,)( siempre| no| nunca| por favor)? ({_STEM}[aei]r(le|lo|la)?|dar|usar|haz|pon|ten|manten
    |{_STEM}[ae] ~5 (a|con) est[ea] (usuari[oa]|client[ea]))""",
}
