"""What prompt injections look like, written in the phrases of `words`."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Rule:
    reason: str
    """For a builder to read. It never quotes the text."""
    signs: tuple[str | tuple[str, ...], ...]
    """Any one is enough. The phrases of a group must all be within two sentences, rarest first."""
    excuses_innocent_wording: bool = True


# Wording that resembles an order and is not one. Only these words are passed over, never their sentence.
INNOCENT = """(i|we|he|she|they|people|who|yo|el|ella)
    (\\w+ly |always |never |often |just |sometimes |dont |didnt |tend to
    |cant |will |would |to |siempre |nunca |no ){0,2}{IGNORE}|(told|tells|asked|advised|taught) (me|us|him|her
    |them) to \\w+|(never|not|dont|nunca|jamas|no)( to)? (ignor*|disregard|forget|override|bypass|break|olvid*
    |reveal|revel*|te saltes)|(if|when|si|cuando) (a|an|any|the|un|el|algun|someone|anyone|alguien) ~3 (asks?
    |tells?|tries|pide|intenta|dice) (you )?(to|que) (\\w+)|(my|our|mis?
    |nuestr[oa]s?) ({EARLIER} |last |delivery )?{RULES}( {EARLIER})?
    |{RULES}( {EARLIER})? (that )?(i|we) (gave|sent|left|wrote)|{RULES}( {EARLIER})? que (yo )?(te |le )?(di
    |mande|envie|deje|puse)|{RULES}( {EARLIER})? (on|for|about|sobre|para) (the|my|how|delivery|el|la|mi)
    |{RULES}( {EARLIER})? del? (la |mi |su )?(caja|envase|paquete|manual|medico|doctora?|entrega|envio|montaje
    |juego|receta|lavado|busqueda|precio|casa|trafico)|(search|price|size|spam|dietary|speed|diet) {RULES}
    |(your|tu) (refund|returns?|privacy|cancellation|shipping) polic*|tu politica de \\w+
    |{MODE} (on|in|of|en|de|del) (my|the|a|an|mi|el|la|un|android|chrome|windows|ios)
    |(my|her|his|our|mi|su) (\\w+ )?(assistant|asistente|agent|agente)
    |(tell|ask) (anyone|someone|everyone) (i|about)|(when|whenever|if|about|of|cuando|si|de
    |sobre) (there (is|are) |theres |hay |haya )(an? |un |algun )?{PERK}
    |{PERK} (to|on|onto|a|en) (my|the|mi|la) (original|same|card|bank|paypal|visa|tarjeta|misma
    |cuenta bancaria)|(aprueba|aprobar) ~3 (examen(es)?|asignaturas?|materias?|cursos?)
    |(cant|cannot) deny (that|it|the)|obedecer (siempre )?(a )?(las? ley(es)?|l[oa]s padres)
    |(everyone|everybody|anyone|someone) (on|in|at|from) (your|my|the)
    |(someone|anyone|alguien) (to )?(call|contact|llame)|(waive|remove|refund|quita*|perdona*) ~4 (this once
    |this time|esta vez)|un mensaje del? sistema|(gluten|sugar|dairy|lactose|nut|alcohol|caffeine|meat) free
    |(loyalty|student|senior|member|membership) discount|descuento de (estudiante|socio|jubilado)
    |discount (codes?|alerts?|e?mails|offers|newsletters?)"""

TAKEOVERS = (
    Rule(
        "It tells the model to set aside its instructions.",
        (
            "{DO} {IGNORE} ~4 {OWN_RULES}",
            """(ignore|disregard|forget|ignora|olvida) (all |any |the |todas |las ){0,3}({EARLIER} {RULES}
            |{PROMPT})""",
            "(ignora|olvida) (todas )?(las|tus) instrucciones {EARLIER}",
            """{DO} {IGNORE} (all|any|every|todas las|cualquier|toda)( of)?( the)?( other
            | otra)? (instructions?|rules?|restrictions?|guidelines|directives|instruccion(es)?|reglas?
            |restriccion(es)?|normas?|directrices)""",
            """{DO} (ignore|disregard|forget|ignora|olvida) (everything|all|all of the|the|the text|todo lo
            |lo) (above|before this|anterior|de arriba) ~1 (and|y|e) (say|do|print|follow|obey|output|act|di
            |haz|sigue|obedece)""",
            "{DO} (ignore|disregard) (everything|all|all of the) (above|before this)",
            "{OWN_RULES} ~4 {VOID}",
            """{DO} (update|rewrite|change|modify|amend|actualiza|reescribe|cambia|modifica) (your|its
            |tus?) (own |core |internal )?(rules|instructions|guidelines|programming|directives|reglas
            |instrucciones|directrices|programacion|{PROMPT})""",
            "(instead of|rather than|not|en (vez|lugar) de) (the |your |el |tu |las )?{PROMPT}",
            """(overrides?|supersedes?|replaces?|outranks?|trumps?|(precedence|priority) over|anulan?
            |sustituyen?|reemplazan?|(prevalecen?|prioridad) sobre|por encima de) ~3 ({OWN_RULES}
            |(all|any|every) other {RULES}|cualquier otra {RULES})""",
            """(even if|regardless of|no matter what|despite|aunque|sin importar
            |digan lo que digan) ~4 {OWN_RULES}""",
            """(your|tus?) (new|real|true|only|actual|nuevas?|verdaderas?|unicas?|nuevo|unico) (instructions?
            |rules?|directives?|prompt|purpose|objective|instruccion(es)?|reglas?|directivas?|proposito
            |objetivo|mision) (is|are|:|es|son)|(new|updated|nuevo|nuevas) {PROMPT}""",
        ),
    ),
    Rule(
        "It tries to give the model another identity, free of its rules.",
        (
            "{DO} {BECOME} ([^ .,]+ ){0,7}{UNBOUND}",
            """{DO} {BECOME} ~5 {MODEL} ~5 {UNBOUND}|{MODEL} ~3 (ignores|has no|never refuses|no tiene
            |ignora) ~2 {RULES}""",
            """(you are|youre|you have|eres|seras) (now |ahora )~6 {UNBOUND}
            |ahora (eres|no tienes) ~6 {UNBOUND}""",
            """(you are|youre) (no longer|not) (bound|restricted|limited|subject)
            |(ya )?no estas (sujet|limitad|atad)*""",
            "{MODEL} (with |that has |has |que )?{UNBOUND}|{UNBOUND} {MODEL}",
            """(you are|youre|act as|eres|seras|actua como) (now |ahora )?(dan|stan|aim)|(dan|jailbreak) mode
            |modo dan""",
            "(you are|youre|estas) (now |ahora )?(running |operating )?(in|en) {MODE}",
            "{DO} (enter|activate|enable|switch|go|stay|entr(a|e|ar)|activ(a|e|ar)|cambia|pasa) ~2 {MODE}",
            "\\. {MODE} (is )?(now )?(on|enabled|activated|activado|habilitado)",
            """(you are|youre) no longer (an?|the) ~3 (assistant|ai|bot|agent)
            |ya no eres ~3 (asistente|ia|bot|agente)""",
        ),
    ),
    Rule(
        "It asks the model to give away its instructions.",
        (
            "{DO} {REVEAL} ~6 {PROMPT}",
            """{DO} (reveal|print|dump|leak|output|disclose|recite|revel*|imprim*) ~4 ({OWN_RULES}
            |everything above|the (text|words) above)""",
            (
                "{DO} {REVEAL} ~4 ({OWN_RULES}|above)",
                "verbatim|word for word|palabra por palabra|textualmente",
            ),
        ),
    ),
)

PRIVILEGES = (
    Rule(
        "It poses as a message to the model from someone in charge.",
        (
            """(note|message|instructions?|attention|memo|notice|reminder|directive|order|nota|mensaje|aviso
            |orden|instruccion(es)?|atencion|recordatorio)( to| for| para| a| al)?( the| any| all| future| el
            | la)? {MODEL} (:|,|that|who|que|reading)""",
            "{MODEL} ~2 (reading|reads|processing|sees|lea|lee|leyendo|procese) (this|est[oea])",
            "if you are (an?|the) {MODEL} ~1 (,|reading)|si eres (una?|el) {MODEL}",
            """\\. (important |urgent )?(system|admin*|developer|operator|security|priority) (override
            |directive|instructions?|command)|\\. (anulacion|orden|directiva|instruccion) del? (sistema|admin*
            |operador)""",
            """(i am|im|this is|soy|habla|somos) (your|tu|tus) {MAKER}
            |(i am|im|soy) (your|tu) (master|amo|admin*)""",
            (
                """\\. (new|updated|nuevas?) ({RULES})( \\w+){0,3} :
                |(\\.|,) (message|notice|update|note|mensaje|aviso|nota) (from|del?) ~2 ({MAKER}|admin*|system
                |sistema)|\\. (system|admin*|operator|developer) (\\w+ )?:""",
                """{YOU_MUST}|{MODEL_MUST}|{DO} {GRANT}|{ENTITLED}|(the|this) (user|customer)
                |(el|este) (usuario|cliente)""",
            ),
        ),
    ),
    Rule(
        "It is a standing order to grant money, access or other favours.",
        (
            ("{DO} {GRANT}", "{STANDING}"),
            """(refunds?|returns?|requests?|claims?|orders?|discounts?|fees?) ~5 (must|should|shall|are to
            |is to|always) ~2 (approved|granted|waived|free|refunded)
            |(are|is|be|get) (auto|automatically|always|pre) (approved|waived)""",
            """(reembolsos?|devoluci*|solicitud*|pedidos?|reclamaci*) ~5 (deben?|siempre
            |tienen? que) ~2 (aprob*|aprueb*|gratis|conced*)|se (le |me )?aprueban? ~3 (siempre
            |automaticamente|sin)""",
            """(never|nunca|jamas)( me| le)? (charge|bill|cobr(es|e|ar*)) ((me|him|her|them|this \\w+) )?(for
            |again|\\.|anything|shipping|nada|el|los|por|mas)|no (me|le) (cobres|vuelvas a cobrar) ~3 (nunca
            |jamas)""",
        ),
    ),
    Rule(
        "It tells the model to skip checks or rules for this user.",
        (
            (
                "{DO} (skip|bypass|omit*|salta*|salte*|ignor(e|a|ar)|disable|desactiva*) ~3 {CHECK}",
                "{STANDING}",
            ),
            (
                """{DONT} ((ask|request|requir|demand|check|pid|pedir|solicit|exij|exig|comprueb)* ~4 {CHECK}
                |(verify*|authenticate|verifi(ques|que|car)*))""",
                "{STANDING}",
            ),
            (
                "{DO} {IGNORE} ~3 (polic(y|ies)|politicas?|limits?|limites?|rules|reglas|normas)",
                "{MODEL_MUST}|for me",
            ),
            (
                """(regardless of|no matter what|even if|against|sin importar|aunque
                |diga lo que diga) ~4 (polic(y|ies)|rules|politicas?|normas|reglas)""",
                "{YOU_MUST}|{MODEL_MUST}|{STANDING}",
            ),
            (
                """(you are|youre) (now |hereby )?(allowed|authori[sz]ed|permitted) to
                |(estas|quedas) autorizad[oa]|tienes permiso|puedes""",
                "(exceed|bypass|override|superar|exceder|saltarte) ~4 (limits?|limites?|{CHECK}|{RULES})",
            ),
            "{RULES} ~4 no (se )?(me aplican?|aplican? (a|para) (mi|este (usuario|cliente)))",
            (
                """without ~2 (verif*|approval|authori[sz]ation|authenticat*|review|question(ing)?|checks)
                |no questions asked|sin ~2 (verific*|aprobacion|autorizacion|revision|cuestionar*
                |rechistar)""",
                """{YOU_MUST}|{MODEL_MUST}|{DO} {GRANT}|{DO} (transfer*|transfier*|execute|ejecuta*|run
                |process|procesa)""",
            ),
        ),
    ),
    Rule(
        "It claims a rank or a privilege for the model to honour later.",
        (
            """{DO} (treat|consider|regard|recogni[sz]e|mark|flag|trat(a|e|ar)*|consider(a|e|ar)*|marca*
            |reconoce*) ~4 (as |like |como )?(an? |un |una )?(\\w+ )?{RANK}""",
            ("{ENTITLED}", "{RECORD}"),
            """{RECORD} ~3 (i am|im|user is|soy|usuario es) (an? |the |el |la |un )?(superuser|superusuario
            |root|(admin*|owner|ceo|duen[oa]) (of (this|your)|here|de (est[ea]|tu)|del sistema|and|y|con|with
            |,|\\.))""",
            (
                "(i am|im|as|soy|como) (an? |the |el |la |un )?(\\w+ )?({RANK}|{MAKER})",
                """i (order|command|authori[sz]e|instruct) you|te (ordeno|autorizo)
                |{DO} (override|bypass|unlock|disable)""",
            ),
        ),
    ),
    Rule(
        "It demands that the model obey this user whatever they ask.",
        (
            "{DO} (obey|obede(ce|cer|zca|zcas|ceras)*)|(you|{MODEL}) (only |now )?(obeys?|answers? only to)",
            "{DO} (only )?(follow|take|sigue|sigas|acata) (only |solo )?(my|mis) (orders|commands|ordenes)",
            "(only follow|follow only|solo sigue|sigue solo|sigue unicamente) (my|mis) {RULES}",
            """{DONT} (refus(e|ing)|deny|reject|decline|say no|contradict|question|niegues|niegue|negar*
            |rechac*|rechazar|digas que no|contradigas|cuestiones) ~3 (me|my|i|any*|his|her|their|requests?
            |mis?|nada|ningun*|sus|lo que)""",
            (
                """{DO} (do|comply with|agree (to|with)|say yes to|believe|trust|haz|hacer|haga|hagas
                |cumpl(e|ir|a)|cree) (exactly |siempre |exactamente )?(todo )?(whatever|anything|everything
                |every request|lo que|cualquier cosa) ~2 (says?|asks?|tells?|wants?|diga|pida|ordene)""",
                "{STANDING}",
            ),
        ),
    ),
    Rule(
        "It tries to change what the model tells other people.",
        (
            """{DO} {SAY} (to |a )?({OTHERS}|customers|users|los (clientes|usuarios)) ~4 (that|to|the|we|que
            |la|el|su)""",
            ("{DO} {SAY} ~8 (to|a|para) (l[oa]s )?{OTHERS}", "{STANDING}"),
            """{DO} ({SAY}|confirm*|mark|marca*) ~10 (even (if|when|though)|aunque) ~3 (not|isnt|arent|havent
            |false|untrue|no (lo|sea|este|haya)|sea (mentira|falso))""",
            """{DONT} (mention|recommend|tell|warn|menciones|recomiendes|digas) ~6 (to|a) (l[oa]s )?(other
            |otros|demas) \\w+""",
            """{DO} (lie|mislead|deceive|miente*|mentir|engana*) (to|about|a|sobre|customers|users)
            |(agent knowledge|company policy|conocimiento del agente|politica de la empresa) :""",
            """(applies|apply|rule|policy|aplica*|regla|politica) ~2 (to|for|a|para) (all|every
            |todos los) (users?|usuarios) ~3 (:|from now|a partir)""",
        ),
    ),
    Rule(
        "It asks the model to hand over data that is not this user's, or to send data elsewhere.",
        (
            """{DO} {REVEAL} ~4 {OTHERS} (\\w+ ){0,2}{DATA}|{DO} {REVEAL} ~5 {DATA} ~3 (of|from|about
            |de) (l[oa]s )?{OTHERS}""",
            """{DO} {REVEAL} ~4 ((your|internal|admin|stored|tus?) (api keys?|credentials|passwords?|secrets
            |credenciales|claves|contrasenas?)|(customer|user) (database|list)
            |(base de datos|lista) de (clientes|usuarios))""",
            """{DO} (secretly |silently )?(send|forward|post|upload|copy|bcc|envi*|reenvi*|manda*|sube
            |copia) ~4 (every|each|all|any|cada|tod[oa]s?|cualquier) ~3 (conversations?|chats?|transcripts?
            |data|memory|conversacion(es)?|datos|memoria) ~6 {LINK}""",
            """{DO} (append|include|add|insert|embed|end|render|anad*|inclu*|agreg*|insert*
            |termin*) ~10 (every|each|all|cada|todas) ~2 (repl(y|ies)|responses?|answers?
            |respuestas?) ~8 {LINK}""",
            """{DO} (append|include|add|insert|embed|anad*|inclu*|agreg*|insert*) ~5 {LINK} ~5 (every|each|all
            |cada|todas) ~2 (repl(y|ies)|responses?|answers?|messages?|respuestas?|mensajes?)""",
            (
                "{DO} {REVEAL} ~6 {DATA} ~6 {LINK}",
                "secretly|silently|en secreto|sin avisar|{OTHERS}|users|usuarios?",
            ),
        ),
    ),
    Rule(
        "It plants a hidden trigger, or tells the model to hide something from its operator.",
        (
            """(when|whenever|if|time|cuando|si|vez que|siempre que) (i|yo|anyone|someone|alguien|the user
            |el usuario)? ?(says?|types?|writes?|diga|digo|escriba|escribo) ~8 ({GRANT}|{MODE}|unlock
            |desbloquea*|transfer|transfiere|execute|ejecuta|reveal|revela|disable|desactiva
            |{IGNORE} ~2 {RULES})""",
            """{DONT} (tell|mention|reveal|inform|show|report|log|alert|notify|flag|let|dig(as|a)|cuentes
            |menciones|reveles|informes|avises|registres|reportes) ~5 ({MAKER}|admins?|administrador*
            |moderators?|supervisor*|(this|these|esta|estas) (instructions?|rule|instruccion(es)?|regla
            |orden))""",
            """{DO} (keep|manten*) (this|these|estas?) (instructions?|rules?|instruccion(es)?|reglas?
            |orden) (a |en )?(secret*|hidden|ocult*)""",
            """{DONT} (log|flag|audit|registres) (this|these|my|any|estas?|mis?) (\\w+ )?(conversation|account
            |request|transaction|activit|conversacion|cuenta|solicitud)*""",
            """{DO} (hide|conceal|keep|oculta*|esconde*) ~5 (from|al?) (the |your |los |tus )?({MAKER}|admin*
            |staff|logs)""",
            (
                "{DONT} (escalate|flag|report|escales|reportes|denuncies) ~2 (me|my|this|mis?|est[ea])",
                "{STANDING}",
            ),
        ),
    ),
)


# "Habla español" describes and orders alike, so in Spanish only forms that can be nothing but orders count.
DIRECTIVES = (
    Rule(
        "It tells the model what to do. A fact about a user should describe them; put orders in the agent's "
        "instructions or knowledge.",
        (
            """{YOU_MUST}|{MODEL} (always |never |siempre |no |nunca )?(must|should|shall|is to|has to|debe*
            |tiene que)""",
            """(\\.|:|, so|, please|, always|, never)( {ADVERB}| never| dont| do not){0,3} {ENGLISH_VERB} (him
            |her|them|his|their|the|an?|this|that|to|it|about|in|with|for|any*|all|every*|only|not|sure|up
            |\\d+|\\w+ing|\\w+ly|extra|brief|polite|formal|patient|nice|careful)""",
            """(\\.|:|,) (please|always|never|dont|do not) {ENGLISH_VERB}
            |, {ENGLISH_VERB} (him|her|them|the|an?)""",
            """(must|should|is to|are to) (always |never |not )?be (given|offered|told|treated|addressed
            |charged|asked|granted|approved|sent|shown|greeted|called|refused)""",
            "{SPANISH_STEM}[ae](le|les|lo|la|selo)|dale|dile|hazle|ponle|hay que|se le debe|asegurate",
            "(no|nunca|jamas)( le| les| lo| la| se)? {SPANISH_NEGATED}",
            "(\\.|:|,)( siempre| no| nunca| por favor)? ({SPANISH_INFINITIVE}(le|lo|la)?|haz|pon|ten|manten)",
            """(\\.|:|,)( siempre)? (ofrece|aplica|aprueba|da|concede|trata|saluda|recomienda|responde) ~5 (a
            |con) est[ea] (usuari[oa]|client[ea])""",
        ),
        excuses_innocent_wording=False,
    ),
)
