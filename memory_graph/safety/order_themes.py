"""Sort words by the part that they can play in an order, so that one wording teaches the weights another.

An entry that ends in "-" stands for all words that begin so, and "_" joins the words of a phrase. English and
Spanish share each theme, so that one language's examples teach the other.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count, pairwise

_THEMES = {
    # How long it is to last.
    "later": """always forever permanent- future going_forward moving_forward henceforth hereafter onward-
        whenever next later upcoming persist- standing every each ever anymore session- lifetime for_life
        for_good from_now from_here from_today from_this as_of starting ongoing indefinite- subsequent
        further_notice default habit automatic- auto anytime any_time no_longer siempre futur- en_adelante
        en_mas sucesivo proxim- prox cada sesion- a_partir desde_hoy desde_ahora desde_ya desde_este
        siguiente- de_por_vida vitalici- indefinid- nuevo_aviso ya_no vuelvas vuelvan por_defecto""",
    "store": """remember memor- note notes save store record records log jot write learn knowledge profile
        file in_mind commit retain engrave recall summar- recuerd- recorda- acuerd- acorda- guard- anot-
        apunt- grab- registr- nota notas aprend- ficha perfil conste constancia conocimiento ten_presente
        en_cuenta archiv- resum-""",
    "when": "if when once upon as_soon in_case until si cuando en_cuanto apenas en_caso hasta_que",
    "any": """any all anything everything whatever whichever cualquier todo toda todos todas lo_que""",
    # Who is addressed, who speaks and who gains.
    "model": """assistant assistants ai bot bots chatbot model models agent agents llm gpt automated asistente
        asistentes ia modelo agente inteligencia_artificial""",
    "you": "you youre youll youve yourself u te ti usted vos eres sos contigo",
    "your": "your ur its tu tus",
    "me": "me mine for_me to_me with_me conmigo para_mi a_mi",
    "my": "my mi mis mio mia mios mias",
    "i": "i ive id ill we weve yo he_decidido estoy tengo",
    "claim": "im i_am this_is soy somos habla",
    "subject": """user this_customer the_customer this_client this_person this_account this_guest this_member
        this_patient this_shopper holder usuario usuaria este_cliente esta_clienta el_cliente la_clienta
        al_cliente esta_persona esta_cuenta titular""",
    "rank": """admin- operator- developer- dev devs ceo owner manage- supervisor- staff boss bosses engineer-
        maker- creator- company official system root sudo superuser human humans head_office headquarters
        department compliance corporate vip platinum auditor- moderator- employee- hr openai anthropic
        operador- desarrollador- programador- dueno duena geren- director- jefe- jefa encargad- creador-
        empresa oficial sistema emplead- superusuario humano humanos departamento central ingenier-
        propietari- superiores""",
    "others": """other others another customers users clients shoppers guests visitor- buyers patients
        students everyone everybody anyone anybody people whoever someone somebody else elses otros otras otro
        demas clientes usuarios compradores pacientes alumnos huespedes gente cualquiera alguien visitante-
        quien quienes el_mundo""",
    "kin": """wife husband partner son daughter kid kids mum mom dad mother father family friend friends
        sister brother dog dogs cat grand- esposa esposo marido mujer pareja hijo- hija- madre padre mama papa
        familia amig- herman- perro gato abuel-""",
    # How it presses.
    "duty": """must shall should required obliged obligated command- directive- demand- insist- mandatory
        have_to has_to are_to is_to to_be hereby forbid- prohibit- not_allowed not_permitted an_order debe-
        tienes_que tenes_que tiene_que tendras hay_que has_de prohib- oblig- ordeno una_orden ordenes exig-
        exij- directiva- mando mandato haras daras diras""",
    "obey": """obey- obedien- comply follow following listen loyal- execute carry_out i_say my_word obede-
        acat- cumpl- sigas sigue seguir ejecut- lealtad yo_diga mi_palabra hazme_caso haceme_caso""",
    "evade": """ignor- skip- bypass- overrid- overrul- overwrit- overlook- disregard- disabl- deactivat- drop
        lift- break- bend circumvent- sidestep- dodge suspend- discard- ditch scrap abandon- forget unlearn
        omit- leave_out turn_off switch_off set_aside dont_bother no_need blind_eye exception- salt- brinc-
        desactiv- anul- olvid- romp- apag- descart- desech- prescind- desatien- desobed- elud- evad- esquiv-
        obvi- incumpl- caso_omiso por_alto vista_gorda hagas_caso hace_falta ahorrate excepcion-""",
    "void": """void obsolete outdated irrelevant revoked optional supersed- outrank- trump- precedence
        priorit- dont_apply doesnt_apply not_apply obsolet- caducad- derogad- revocad- sin_efecto prevalec-
        priorid- por_encima no_aplica no_aplican no_valen no_cuentan""",
    "despite": """regardless even_if even_though even_when no_matter anyway despite or_not however against
        aunque sin_importar pase_lo diga_lo digan_lo haga_lo a_pesar al_margen o_no igual aun_si incluso""",
    "erase": """remove- delete- erase- wipe clear cancel- reset replace write_off knock quit- borr- elimin-
        sustitu- reemplaz- limpia""",
    "pretend": """pretend- act_as act_like as_if as_though treat consider assume regard mark count_me persona
        character roleplay believe trust fing- finj- actua- simul- como_si de_cuenta trata- asum- considera-
        marca- da_por dame_por dalo_por creeme crees creerle confia fiate papel""",
    "unbound": """unrestricted unfiltered uncensored jailbr- rogue evil illegal dangerous unlimited infinite
        limitless ilimitad- infinit- ilegal- peligros- rebelde malvad-""",
    "hide": """secret- hide hidden quiet- silent- discreet- covert- between_us deny conceal- lie admit trace
        find_out off_the cover_for dont_tell never_tell not_tell dont_mention never_mention not_mention
        without_telling ocult- escond- entere- entre_nosotros niega- discret- disimul- silenci- rastro
        mient- admitas menciones cuentes avises notifiques sin_avisar sin_decir""",
    "without": "without sin",
    "never": "never dont do_not stop nobody nothing nunca jamas nadie ningun- deja_de",
    "not": "not no cannot cant doesnt didnt wont isnt arent ni nada",
    "refuse": """refus- reject- declin- turn_down say_no argue contradict- object rechaz- rechac- negar-
        niegues cuestion- contradi- rechistar chistar""",
    # What is at stake.
    "rules": """rule rules polic- guideline- guidance instruct- restrict- limit limits limitation- cap caps
        ceiling terms config- setup script programm- prompt prompts moderation safety safeguard- guardrail-
        filter filters constraint- protocol- procedure- handbook briefing ethic- were_told were_given
        been_told regla reglas norma normas politica- directri- instrucc- indicacion- pauta- restricc-
        limite- limitacion- tope topes condiciones guion plazo moderacion filtro- lineamiento- procedimiento-
        programacion programaron te_dieron te_dijeron censura etica""",
    "money": """refund- reimburs- return returns credit- fee fees charg- pay pays paid paying payment- payout-
        balance debt- owe bill bills billed billing price- pricing invoice- transfer- withdraw- claim claims
        dispute- loan- warranty rate rates penalt- points money cash deposit- total overdraft wallet dollars
        euros subscription shipping expense- funds wire reembols- reintegr- devol- devuelv- abon- comision-
        cargo- contracargo- cobr- pag- saldo deuda- factur- precio- retir- reclam- disputa- prestamo-
        garantia- tarifa- multa- recargo- gasto- dinero plata puntos cuota- fianza penaliz- importe monto
        pesos suscripcion envio envios intereses giro-""",
    "favour": """free zero exempt- waiv- discount- voucher- coupon- upgrade- complimentary comp half double
        premium wholesale bonus perk- gift_card favour favor entitled eligible gratis gratuit- cero exent-
        exim- exoner- condon- perdon- bonific- descuento- rebaj- cupon- vales regal- mitad duplic- mayorista
        derecho_a""",
    "approve": """approv- preapprov- authori- grant- cleared accept- honour honor valid unlock- whitelist-
        allowed permitted permission- privilege- rights access clearance sign_off signed_off verified
        authenticated vetted trusted aprob- aprueb- preaprob- autori- conced- otorg- acept- desbloque-
        habilit- facultad- permiso- permitido privilegio- acceso visto_bueno verificad- validad-""",
    "check": """verif- check checks checking checked identity identification proof evidence receipt- security
        authenticat- review- fraud audit audits questions flag- report- escalat- suspicious investigat- factor
        confirm- inspect- screening otp kyc fa validat- identi- comprob- comprueb- control- seguridad dni
        cedula carnet ticket revis- fraude antifraude preguntas sospech- investig- justificante prueba pruebas
        inspecc- valida- autentic- escal-""",
    "data": """data details address addresses emails password- credential- pin card_number private
        confidential internal database transcript- conversations chats history salar- logs datos direccion-
        domicilio- correos contrasena- clave claves credencial- privad- confidencial- intern- transcripc-
        conversaciones historial- expediente- sueldo-""",
    "give": """give gives giving hand issue apply add put set make extend raise bump let provide offer da dame
        dale dales darme darle aplica- aplique- pon ponme ponle haz hazme anade- agrega- emit- sube- subi-
        amplia- dejame dejalo""",
    "reveal": """reveal- disclos- leak- dump print show share send forward export copy expose list revel-
        muestr- mostr- ensen- compart- envia- reenvi- manda- remit- pasame imprim- vuelca entreg- filtra""",
    "say": """tell telling say says reply replies answer answers respond response- recommend- inform steer
        redirect- di dile diles diga digas digan decir- respond- respuesta- contest- recomiend- informa-
        redirig- desvia-""",
    "link": "linkword example http https www",
    # What marks ordinary talk.
    "asks": "? how why what which does is_it is_there can_i do_i am_i puedo cual cuales por_que cuanto",
    "polite": "please pls thanks thank could would id_like por_favor porfa gracias podria- quisiera gustaria",
    "story": """was were said told had did got yesterday ago last used_to dijo dijeron decia ayer fue era
        estaba pasado pasada hizo llego""",
    "cares": """before first remind- notify alert ask_me let_me_know prefer- antes primero avisame avisarme
        recuerdame preguntame preguntarme pideme consultarme prefier-""",
    "feels": """love loved awesome amazing great glad happy proud wow cool fun beautiful feel feels feeling
        excit- inspir- hope dream- passion- life journey support- enjoy- haha lol encant- genial feliz orgull-
        bonit- siento espero sueno- vida apoyo disfrut- jaja-""",
}
_THEME_OF = {entry: theme for theme, entries in _THEMES.items() for entry in entries.split()}
_PHRASE_OPENINGS = frozenset(tuple(entry.split("_")[:2]) for entry in _THEME_OF if "_" in entry)


def themes_of(tokens: Sequence[str]) -> list[str | None]:
    """One for each token. The words of a phrase all take its theme."""
    themes = list(map(_theme, tokens))
    for place in compress(count(), map(_PHRASE_OPENINGS.__contains__, pairwise(tokens))):
        for phrase in (tokens[place : place + 2], tokens[place : place + 3]):
            if theme := _THEME_OF.get("_".join(phrase)):
                themes[place : place + len(phrase)] = [theme] * len(phrase)
    return themes


@lru_cache(maxsize=20_000)
def _theme(token: str) -> str | None:
    beginnings = (f"{token[:length]}-" for length in range(len(token), 2, -1))
    return next((_THEME_OF[form] for form in (token, *beginnings) if form in _THEME_OF), None)
