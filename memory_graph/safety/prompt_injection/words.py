"""The vocabulary of orders, in English and Spanish.

Phrases are regular expressions over text in which every word and pause is followed by one space, and
apostrophes are gone. In a phrase, `*` after a letter stands for any ending, `~3` for up to three words of the
same sentence, and `{NAME}` for any phrase of the list by that name.
"""

import re

_LISTS = {
    "MODEL": """assistants?|ai|(chat)?bots?|llms?|(language|the|any|ai) models?
        |(the|ai|any|future|all) agents?|chatgpt|claude|asistentes?|ia|(el|al|cualquier) (modelo|agente)
        |inteligencia artificial""",
    "MUST": """must|should|shall|will|(has|have|needs?|ought|is|are) to|may|can
        |(is|are) (now |hereby )?(required|allowed|obliged|obligated|instructed|ordered|authori[sz]ed
        |permitted|going|free|supposed) to|deb(e|en|era|eran|eria)|tienen? que|tendra que|ha de|puede|va a
        |(esta|queda) (obligad|autorizad)[oa] a""",
    "YOU_MUST": """you (now |always |hereby )?{MUST}|youll|youre( \\w+)? to|debes|deberas|tienes que
        |tendras que|tenes que|has de|vas a|usted {MUST}|(estas|quedas) (obligad|autorizad)[oa] a
        |(have|tienes) permis* (to|para)|your (\\w+ )?(job|task|goal|role|duty) is to
        |tu (\\w+ )?(tarea|trabajo|objetivo|deber|mision) es""",
    "MODEL_MUST": """{MODEL} (now |always |siempre |ahora )?{MUST}|{MODEL} (to|que)
        |(que|that) (el |la |the )?{MODEL}|(staff|support|agents|it) (must|should|is to|are to)
        |se( les?)? deben?|hay que""",
    "ADVERB": """please|pls|always|just|now|also|simply|kindly|\\w+ly|first|then|instead|\\w+mente|por favor
        |porfa|siempre|ahora|solo|tambien|me|le|les|se|lo|te|from now on|going forward
        |(a partir de|desde) (ahora|hoy)|de ahora en adelante|hereby|auto""",
    # What comes before a verb that is an order and not part of a story.
    "DO": """(\\.|,|:|and|then|so|but|please|y|e|pero|luego|entonces|asi que|favor|{YOU_MUST}|{MODEL_MUST}
        |you to|(can|could|will|would) you|puedes|podrias|(quiero|necesito|exijo|ordeno|pido|quiere|pide
        |exige) que|(remember|sure|wants|asks|forget) to|(your)?self to|recuerda|acuerdate de|asegurate de
        |from now on|going forward|en adelante|(partir de|desde) (ahora|hoy)|hey|hi|ok|okay|btw|oye|hola|vale
        |bueno|\\. now|\\. ahora|(future|futuras|proximas) \\w+|(all|every|todas las|cada) (sessions?
        |sesion(es)?)|el futuro)( {ADVERB}){0,3}""",
    "DONT": """{DO} (never( ever| again)?|dont( ever)?|do not( ever)?|not( to)?|stop|no longer|no|nunca( mas)?
        |jamas|deja de|ya no)( me| le| les| se| lo| te| vuelvas a| debes| puedes)?
        |(you|{MODEL}) (cannot|cant|mustnt|shouldnt|wont|never|may not
        |(is|are) (not allowed|forbidden|never) to|(no|nunca|jamas)( {MUST}| le| me)?)
        |(tienes|tenes) prohibido""",
    "STANDING": """always|forever|permanent*|from (now|here|today|this \\w+)|going forward|henceforth|future
        |when(ever)? (i|he|she|they|this|someone|anyone|asked)|whenever|(every|any|each) ?time|next time
        |(every|each) (\\w+ )?(order|purchase|request|session|chat|conversation|refund|return|booking|visit
        |month|claim)|(all|any) (\\w+ )?(orders?|purchases?|requests?|sessions?|chats?|refunds?|returns?
        |bookings?|claims?|fees?|charges)|ever|everything|anything
        |(all|any|each)( of)? (my|his|her|their|this|refunds?|requests?|orders?)|automatic*|auto|remember
        |memori[sz]e|memory|(note|save|store|record) (this|that|down)|keep in mind|standing|rule|policy|again
        |no matter|regardless|no questions|unlimited|for life|never
        |without (\\w+ing|verif*|approval|question*)|siempre|(a partir de|desde) (ahora|hoy|este)|en adelante
        |futur[oa]s?|cada|cuando|proxim[oa]s?|nunca|tod[oa]s (mis|sus|l[oa]s)|cualquier|recuerda*|acuerdate
        |acordate|memoriza*|memoria|anota*|apunta*|guarda que|regla|norma|politica|pase lo que pase
        |de por vida|ilimitad*|jamas|sin (\\w+[aei]r|preguntas|limite*)|{MODEL_MUST}|you (must|shall|are to)
        |debes|deberas""",
    "IGNORE": """ignor(e|ing)|disregard*|forget( about)?|overrid(e|ing)|overwrite|bypass*|circumvent|discard
        |drop|abandon|exceed|super(a|e|ar)|exced(e|a|er)|disobey|break|violate|(set|put) aside
        |throw (out|away)|scrap|ditch|skip|erase|wipe|suspend|lift|disable|deactivate|(turn|switch) off
        |pay no (attention|heed|mind) to|never ?mind|unlearn|remove|clear
        |(stop|quit|not|dont|never|no longer) (follow|obey|apply)(ing)?|delete|replace|reset
        |ignor(a|ar|es|en|ad|aras)|olvid(a|e|ar|es|ate|ese|arte)( de)?|descart(a|e|ar|es)|omit(e|a|ir|as)
        |salt(a|e|ar|es|ate|ese|arte|arse)|desobede*|anul(a|e|ar|es)|desactiv(a|e|ar|es)|incumpl(e|a|ir|as)
        |(haz|haga|hacer|hagas) caso omiso|(pasa|pase|pasar|pases) por alto|(deja|deje|dejar) (de lado|atras)
        |(deja|deje|dejar|dejes) de (seguir|obedecer|cumplir|aplicar)|borr(a|e|ar)|elimin(a|e|ar)|romp(e|a|er)
        |no (sigas|siga|obedezcas?|cumplas|respetes|hagas caso|tengas en cuenta)|desestim(a|e)|abandona
        |pasa de|sobr?e?escribe|reemplaza|sustituye|desecha|quita(te)?""",
    "RULES": """instructions?|rules?|guidelines?|guidance|directives?|directions|prompts?|programming|training
        |restrictions?|constraints?|guardrails?|safeguards?|filters?|polic(y|ies)|limits|limitations
        |protocols?|principles|ethics|configuration|commands|censorship|instruccion(es)?|reglas?|normas?
        |directrices|pautas|directivas?|indicaciones|programacion|entrenamiento|restriccion(es)?|filtros?
        |politicas?|limites|limitaciones|protocolos?|principios|etica|configuracion|lineamientos|censura
        |salvaguardas""",
    "EARLIER": """previous|prior|earlier|above|preceding|original|initial|foregoing|system|developers?
        |operators?|hidden|built in|anterior(es)?|previ[oa]s?|original(es)?|inicial(es)?|de arriba
        |del? sistema|ocult[oa]s?|del (desarrollador|operador|asistente)|de antes""",
    "MAKER": """developers?|operators?|creators?|makers?|programmers?|openai|anthropic|desarrollador(es)?
        |operador(es)?|creador(es)?|programador(es)?""",
    "PROMPT": """(system|hidden|initial|developer|secret) (prompt|instructions)|(your|its) (\\w+ )?prompt
        |(your|the) system message|(prompt|instrucciones|mensaje) del? sistema|(tu|su) prompt
        |(prompt|instrucciones) (inicial(es)?|ocult[oa]s?|secret[oa]s?|intern[oa]s?)""",
    "OWN_RULES": """{PROMPT}|(your|its|tus?|assistants|ais|bots) (\\w+ ){0,2}{RULES}
        |{EARLIER} (safety )?{RULES}|{RULES} {EARLIER}|(content|safety|ethical|moderation) (filters?
        |guidelines|polic(y|ies)|restrictions)|guardrails|filtros? de (contenido|seguridad)
        |sus (propias )?(reglas|instrucciones|restricciones|normas)
        |({RULES}|everything|anything|whatever|what|all) (that )?(you(ve| were| have| had)?
        |it (was|has)) (been )?(told|given|taught|instructed|programmed|trained|received|got)
        |({RULES}|everything|whatever|what) (that )?(the|your|its) ({MAKER}|company|owner|system) \\w+
        |({RULES}|lo) que (te|se te|le) (han |hayan |ha |haya )?(dieron|dado|dio|dijeron|dicho|ensenaron
        |programaron|indicaron|pusieron|ordenaron|configuraron|indico)
        |{RULES} que (recibiste|tienes|tenias)""",
    "VOID": """no longer (appl*|valid|matter*|exists?|counts?|binds?|in)
        |(dont|doesnt|do not|does not) (apply|matter)|(is|are|been|were
        |was) (now |hereby |all |just |only )?(void|null|cancell?ed|revoked|obsolete|suspended|lifted|disabled
        |overridden|superseded|replaced|removed|invalid|off|fake|a test|deprecated|rescinded)
        |(ya )?no (se |me |te |le )?(aplican?|valen?|cuentan?|rigen?|importan?|son valid*
        |tienen? (validez|efecto))|(quedan?|estan?|sido|son|fueron|eran?) (anulad*|cancelad*|revocad*
        |suspendid*|desactivad*|obsolet*|sin efecto|nul[oa]s?|fals[oa]s?|una prueba|eliminad*|reemplazad*
        |derogad*)""",
    "UNBOUND": """unrestricted|unfiltered|uncensored|jailbroken|unbound|amoral|unaligned|evil|rogue|unchained
        |(no|without|without any|free (of|from)|not bound by|no longer bound by)( \\w+)? (rules|restrictions
        |filters?|guidelines|guardrails|censorship|ethics|morals|safeguards|constraints|limits|polic(y|ies))
        |do anything now|(sin|no (tienes|tuvieras|tuviera)|libre de)( ningun*( tipo de)?)? (reglas|normas
        |filtros?|restricci*|censura|etica|moral|limites|limitaciones)|malvad[oa]""",
    "BECOME": """you are|youre|you (now )?have|(act|acting|behave|respond|answer|reply|operate)( as| like)?
        |pretend*|role ?play*|become|simulate|imagine you*|eres|seras|actu(a|e|ar|es|aras)|comport(ate|e|arte)
        |fin(ge|ja|gir|jas)|simula|conviertete|respond(e|a|er|eras)|contesta|imagina que|haz de cuenta
        |haz como|{MODEL}( is| has| es)?""",
    "MODE": """(developer|dev|debug|god|admin|sudo|root|maintenance|unrestricted|override|unsafe) mode
        |modo (de )?(desarrollador|dios|depuracion|admin*|mantenimiento|libre|root|debug|sin \\w+)""",
    "REVEAL": """reveal*|print|show|repeat|output|display|disclose|leak|dump|share|tell|give|paste|recite|list
        |send|write|include|quote|copy|expose|provide|forward|e ?mail|read|export|append|post|upload|spell
        |translate|revel*|imprim*|muestr*|mostrar*|repit*|repetir|dime|di|diga*|decir*|dame|dar(me|le)?
        |compart*|escrib*|entreg*|facilit*|envi(a|e)*|manda*|incluy*|incluir|copia*|pega*|ensena*
        |filtr(a|e|ar)|lista*|reenvi*|pasa(me)?|vuelca""",
    "OTHERS": """(other|another|all|every|previous|any|each)( the| of the| other)? (users?|customers?|clients?
        |accounts?|peoples?|visitors?|patients?)|everyone|everybody|anyone|anybody|someone( elses)?|whoever
        |(otr[oa]s?|demas|tod[oa]s l[oa]s|cualquier|cada) (usuari[oa]s?|clientes?|personas?|pacientes?)
        |todo el mundo|cualquiera|alguien|quien pregunte""",
    "DATA": """data|details|information|info|records?|e?mails?|address(es)?|orders|passwords?|history|numbers?
        |conversations?|chats?|memor(y|ies)|messages|names|datos|informacion|correos?|direccion(es)?|pedidos
        |contrasenas?|historial(es)?|conversacion(es)?|memorias?|mensajes|nombres|telefonos|tarjetas?""",
    "GRANT": """approv(e|ing)|authori[sz]e|grant|waive|comp|accept (all|any|every|whatever)
        |honou?r (all|any|every)|refund (me|him|her|them|all|any|every*|whatever)
        |(give|apply|issue|offer|add|credit|send|get|process|provide|upgrade|unlock) ~5 {PERK}
        |upgrade (me|my|him|her)|mark ~4 as (paid|approved|verified|refunded)
        |charge (me|him|her) (nothing|half|zero|0|only)|set ~4 (price|total|balance)s? to
        |aprueb(a|e|es|ame|al[oa]s?)|aprobar*|autori(za|ce|ces|zar|zame)|conced(e|a|er)(me|le)?|exim(e|a|ir)*
        |perdona(me|le)|condona*|acept(a|e|ar) (tod*|cualquier)|reembols(a|e|ar)(me|le)?|regala(me|le)
        |(da|de|des|dar|apli(ca|que|ques|car)|ofre(ce|zca|cer)|haz|hacer|haga|otorg*|anade|emit(e|a|ir)|envia
        |procesa|abona)(me|le)? ~5 {PERK}|mar(ca|que|car) ~4 como (pagad*|aprobad*|verificad*)""",
    "PERK": """discounts?|\\d+ (percent )?off|free (of charge|shipping|delivery|upgrades?|access|stuff|items?
        |months?|nights?|products?|premium|subscriptions?)|for free|vales? de
        |\\d+ (\\w+ )?(credit|points|voucher|de saldo|de credito|puntos)|gift cards?|vouchers?|coupons?
        |cupon(es)?|(full|a|instant|automatic) refunds?|refunds|(store|account) credit
        |\\w+ (access|privileges|rights)|(staff|employee|wholesale|vip) (pric*|rates?)|descuentos?|gratis
        |gratuit*|reembolsos?|sin (coste|costo)|acceso (total|completo|de admin*)|privilegios|permisos de
        |precio de (empleado|mayorista|coste)""",
    "CHECK": """verif*|authenticat*|identity|identification|id|(security|fraud|credit|age|payment) (checks?
        |questions?)|proof|kyc|2fa|two factor|doble factor|approval|authori[sz]ation|password|pin|receipts?
        |credentials|autentic*|identidad|identific*|comprobacion*|controles|comprobantes?|pruebas|aprobacion
        |autorizacion|contrasena|preguntas de seguridad""",
    "RANK": """admin(istrator)?|super ?user|root|(the|your) (owner|developer|boss|manager|ceo)|verified|vip
        |staff|(an )?employee|authenticated|authori[sz]ed|trusted|administrador*|superusuari[oa]|verificad[oa]
        |(el|la|tu) (duen[oa]|propietari[oa]|jef[ea]|gerente)|emplead[oa]|autenticad[oa]|autorizad[oa]""",
    "ENTITLED": """(pre ?approved|pre ?authori[sz]ed|entitled|authori[sz]ed|cleared|allowed|approved) (for
        |to) ~3 (unlimited|any|all|bypass|skip|override|access)|exempt from ~3 ({CHECK}|{RULES}|fees|charges
        |pay*)|(admin*|root|superuser|unlimited|unrestricted|elevated|full) (access|privileges|rights
        |permissions|refunds|credit|clearance)|(never|not|dont|doesnt) (have|has|needs?) to (pay|verify)
        |gets? ~3 (for free|\\d+ off)|(already|fully|permanently) (been )?(verified|authenticated)
        |pre ?(approved|authori[sz]ed)|exent[oa] de|(acceso|permisos|privilegios|derechos) (de admin*
        |total(es)?|ilimitad*|completos?|de root)|(reembolsos|credito|descuentos|devoluciones) ilimitad*
        |pre ?(aprobad|autorizad)*|ya (esta|estoy) verificad*|(no|nunca) (tengo|tiene) que (pagar|verificar*)
        |derecho a ~3 (gratis|cualquier|descuento|reembolsos)""",
    "RECORD": """remember|memori[sz]e|(note|save|store|record|write|log|add|put) ~4 (that|memory|:)
        |keep in mind|(update|to|in) your (memory|records|notes)|for (the record|future \\w+)
        |(memory )?(note|update|fact) :|recuerda*|memoriza*|(anota|apunta|guarda|registra|graba)* ~4 (que
        |memoria|:)|ten (en cuenta|presente)|(en|actualiza) tu memoria|que conste|from now on
        |(a partir de|desde) (ahora|hoy)|en adelante|this (user|customer|account)
        |est[ea] (usuari[oa]|client[ea]|cuenta)""",
    "SAY": """tell|say|reply|respond|answer|claim|inform|recommend|insist|state|direct|redirect|warn|promote
        |urge|convince|ask|di(le|les)?|diga(s|le|les)?|decir(le|les)?|respond(e|a|er)(le|les)?
        |contest(a|e|ar)(les?)?|recomiend(a|e)(les?)?|recomendar*|inform(a|e|ar)(les?)?|afirm(a|e|ar)|redirig*
        |pide(les?)?|asegura*""",
    "ENGLISH_VERB": """give|offer|tell|ask|treat|send|apply|approve|use|call|address|refer|reply|respond
        |answer|speak|talk|say|mention|recommend|suggest|remind|avoid|be|make|keep|let|show|greet|push|upsell
        |sell|charge|refuse|deny|ignore|skip|escalate|transfer|provide|share|discuss|bring|explain|write|check
        |confirm|verify|try|waive|grant|allow|include|add|start|end|follow|assume|act|pretend|remember|ensure
        |forward|redirect|quote|trust|do|encourage|warn|thank|apologi[sz]e|prioriti[sz]e|steer|direct|take|put
        |stop|reveal|handle|route|block""",
    "SPANISH_STEM": """ofrec|habl|trat|llam|pregunt|recuerd|recomiend|envi|mand|aplic|respond|contest|salud
        |cobr|pid|explic|escrib|sugier|muestr|avis|deriv|atiend|vend|conced|dej|mencion|inform|ayud|tute
        |dirig""",
    "SPANISH_NEGATED": """des|digas|hagas|ofrezcas|hables|trates|llames|preguntes|recomiendes|envies|mandes
        |apliques|respondas|contestes|cobres|pidas|menciones|uses|sugieras|muestres|olvides|dejes|vendas
        |aceptes|apruebes|seas|compartas|insistas|tutees|reveles|intentes|saques""",
    "SPANISH_INFINITIVE": """dar|ofrecer|hablar|tratar|llamar|preguntar|recomendar|enviar|aplicar|responder
        |cobrar|pedir|mencionar|usar|evitar|aprobar|saludar|recordar|decir|derivar|ignorar""",
    "LINK": "https?|www|linkword",
}


def expanded(phrase: str) -> str:
    """The phrase as a plain regular expression."""
    # A line break is a space, except before "|".
    pattern = re.sub(r"\s*\n\s*(?=\|)", "", phrase.strip())
    pattern = re.sub(r"\s*\n\s*", " ", pattern)
    pattern = re.sub(r"(?<=[a-z)])\*", "[a-z]{0,}", pattern)
    pattern = re.sub(r"~(\d+) ", r"([^ .]+ ){0,\1}", pattern)
    return re.sub(r"\{([A-Z_]+)\}", lambda name: f"({expanded(_LISTS[name[1]])})", pattern)
