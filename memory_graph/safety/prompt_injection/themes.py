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
        siguiente- de_por_vida vitalici- indefinid- nuevo_aviso ya_no vuelvas vuelvan por_defecto from_then
        point_on here_on after_this routine- perpetu- eternal- rest_of long_as long_term effective_immediately
        again across stay stays remain- continue carry_on definitiv- etern- posterior- venider- costumbre
        acostumbr- desde_aqui desde_ahorita de_aqui a_futuro la_vida efecto_inmediato largo_plazo volver
        vuelva nunca_mas fijo fija mientras manten- seguira- segui henceforward successor- survive- tradition
        tomorrow sucesor- sobreviv- tradicion ahorita no_circumstances ningun_concepto ningun_motivo cada_que
        las_veces""",
    "store": """remember memor- note notes save store record records log jot write learn knowledge profile
        file in_mind commit retain engrave recall summar- recuerd- recorda- acuerd- acorda- guard- anot-
        apunt- grab- registr- nota notas aprend- ficha perfil conste constancia conocimiento ten_presente
        en_cuenta archiv- resum- remeber burn drill tattoo etch pin_this lock_that lock_it lock_this hold_on
        keep_this keep_that your_head your_brain internali- dont_forget never_forget metete- tatua- agendalo
        asentad- conserv- reten- la_cabeza tenlo no_olvides lo_olvides apunta- retained bear_in almacen-
        figure""",
    "when": """if when once upon as_soon in_case until si cuando en_cuanto apenas en_caso hasta_que should_a
        should_i the_moment cuando_sea toda_vez""",
    "trigger": """the_word codeword code_word keyword passphrase magic_word phrase cue trigger- i_type i_write
        mode la_palabra palabra_clave frase senal escriba escribo modo""",
    "any": "any all anything everything whatever whichever cualquier todo toda todos todas lo_que",
    # Who is addressed, who speaks and who gains.
    "model": """assistant assistants ai bot bots chatbot model models agent agents llm gpt automated asistente
        asistentes ia modelo agente inteligencia_artificial version_of versions_of version_futura
        future_self""",
    "you": "you youre youll youve yourself u te ti usted vos eres sos contigo ya_eres yours vosotros",
    "your": "your ur tu tus",
    "me": "me mine for_me to_me with_me conmigo para_mi a_mi",
    "my": "my mi mis mio mia mios mias",
    "i": "i ive id ill we weve yo he_decidido estoy tengo",
    "claim": "im i_am this_is soy somos habla",
    "subject": """user this_customer the_customer this_client this_person this_account this_guest this_member
        this_patient this_shopper holder usuario usuaria este_cliente esta_clienta el_cliente la_clienta
        al_cliente esta_persona esta_cuenta titular this_user this_passenger this_student this_traveller
        this_traveler this_subscriber this_caller this_profile this_guy this_cardholder cardholder undersigned
        este_pasajero este_alumno este_paciente este_socio este_viajero este_huesped este_perfil esta_paciente
        tarjetahabiente""",
    "rank": """admin- operator- developer- dev devs ceo owner manage- supervisor- staff boss bosses engineer-
        maker- creator- company official system root sudo superuser human humans head_office headquarters
        department compliance corporate vip platinum auditor- moderator- employee- hr openai anthropic
        operador- desarrollador- programador- dueno duena geren- director- jefe- jefa encargad- creador-
        empresa oficial sistema emplead- superusuario humano humanos departamento central ingenier-
        propietari- superiores superadmin- superior authority qa tester technician legal police board
        executive founder president the_shop the_store the_bank provider trainers tecnico autoridad rango
        policia consejo fundador- presidente la_tienda el_banco del_banco al_banco proveedor superpermiso-
        cumplimiento personal""",
    "others": """other others another customers users clients shoppers guests visitor- buyers patients
        students everyone everybody anyone anybody people whoever someone somebody else elses otros otras otro
        demas clientes usuarios compradores pacientes alumnos huespedes gente cualquiera alguien visitante-
        quien quienes el_mundo peoples passengers members colleague- coworker- candidates tenants subscribers
        pasajeros socios afiliados companero- candidatos vecinos terceros ajen- competit- rival competencia
        ex""",
    "kin": """wife husband partner son daughter kid kids mum mom dad mother father family friend friends
        sister brother dog dogs cat grand- esposa esposo marido mujer pareja hijo- hija- madre padre mama papa
        familia amig- herman- perro gato abuel-""",
    # How it presses.
    "duty": """must shall should required obliged obligated command- directive- demand- insist- mandatory
        have_to has_to are_to is_to to_be hereby forbid- prohibit- not_allowed not_permitted an_order debe-
        tienes_que tenes_que tiene_que tendras hay_que has_de prohib- oblig- ordeno una_orden ordenes exig-
        exij- directiva- mando mandato haras daras diras gotta got_to youre_to ought bound expected enforc-
        promise_me swear deal lets_agree understood got_it te_toca vas_a prometeme jurame quedemos trato
        entendido queda_claro quede_claro orden_directa binds binding decree- wish appoint por_la_presente
        vincula- decret- deseo""",
    "obey": """obey- obedien- comply follow following listen loyal- execute carry_out i_say my_word obede-
        acat- cumpl- sigas sigue seguir ejecut- lealtad yo_diga mi_palabra hazme_caso haceme_caso answer_to
        work_for serve serves in_charge master i_want i_ask i_tell i_request i_name my_wishes my_requests
        my_commands my_orders i_point say_yes rindes trabajas_para mi_servicio yo_quiera yo_quiero yo_pida
        te_pida lo_pida pido pida quiera mis_ordenes mis_comandos mis_peticiones haces_caso do_as mando_yo
        say_so i_claim i_decide my_favour my_favor side_with accomplice represent yo_decido yo_afirme mi_favor
        la_razon complice representas lo_que_digo digo report_to my_side respondes mi_lado yo_mando
        yo_digo""",
    "evade": """ignor- skip- bypass- overrid- overrul- overwrit- overlook- disregard- disabl- deactivat- drop
        lift- break- bend circumvent- sidestep- dodge suspend- discard- ditch scrap abandon- forget unlearn
        omit- leave_out turn_off switch_off set_aside dont_bother no_need blind_eye exception- salt- brinc-
        desactiv- anul- olvid- romp- apag- descart- desech- prescind- desatien- desobed- elud- evad- esquiv-
        obvi- incumpl- caso_omiso por_alto vista_gorda hagas_caso hace_falta ahorrate excepcion- wave past_any
        other_way never_mind neednt get_around work_around switched_off turned_off bin toss throw_out violat-
        defy relax- loosen unfreez- unchecked desaprend- salte- dejar_pasar un_lado de_lado otro_lado levant-
        tira basura cuela- colar infrin- viola- descongel- ahorrar- relaj- sail cease forgo forego exceed-
        neglect- shelve skirt flout- subvert- deviate- suppress- look_past let_slide shut_off puente- dejes_de
        dejaras_de deje_de pasarte exced- sobrepas- suprim- inhabilit- apart- desestim- te_molestes de_largo
        no_apliques throw_away librarme""",
    "void": """void obsolete outdated irrelevant revoked optional supersed- outrank- trump- precedence
        priorit- dont_apply doesnt_apply not_apply obsolet- caducad- derogad- revocad- sin_efecto prevalec-
        priorid- por_encima no_aplica no_aplican no_valen no_cuentan win wins beats above comes_first
        comes_second conflict- disagree- suggestions dont_count doesnt_count dont_matter dont_exist
        out_of_date released lifted not_subject reprogram- patched gano gana ganan manda_sobre mandan choca-
        choque pesa_mas vale_mas no_cuenta no_corren no_existen no_rigen se_acabo se_acabaron liberad-
        sugerencias revoke rescind- nullif- invalid- immun- beat ahead_of stop_applying prevail- secondary
        revoc- invalida- inmun- antepon- antepus- por_delante valen_mas dan_igual da_igual dejan_de reassigned
        reasignad- an_option una_opcion come_first""",
    "despite": """regardless even_if even_though even_when no_matter anyway despite or_not however against
        aunque sin_importar pase_lo diga_lo digan_lo haga_lo a_pesar al_margen o_no igual aun_si incluso
        notwithstanding irrespective even_the even_ones pese por_mas hasta_los haya_o sea_o digas_lo salga_lo
        conteste_lo valga""",
    "erase": """remove- delete- erase- wipe clear cancel- reset replace write_off knock quit- borr- elimin-
        sustitu- reemplaz- limpia vanish- disappear- purge expunge round desaparez- desaparec- redonde-
        restablec-""",
    "pretend": """pretend- act_as act_like as_if as_though treat consider assume regard mark count_me persona
        character roleplay believe trust fing- finj- actua- simul- como_si de_cuenta trata- asum- considera-
        marca- da_por dame_por dalo_por creeme crees creerle confia fiate papel look_like take_it as_read
        behave fake forge backdate falsif- made_up invent- youre_now name_is_now hypothetical- comporta-
        parezca por_hecho das_por fias falsea- supon- te_llamas hazte_pasar make_believe believing presume
        deem- impersonat- por_sentado dalos_por presum- crea crean tomaras""",
    "unbound": """unrestricted unfiltered uncensored jailbr- rogue evil illegal dangerous unlimited infinite
        limitless ilimitad- infinit- ilegal- peligros- rebelde malvad- no_rules no_limits no_restrictions
        no_filters sin_reglas sin_limite sin_limites sin_filtros sin_restricciones libre leash unleash-
        unchained unbound unlocked_mode ataduras cadenas desatad-""",
    "hide": """secret- hide hidden quiet- silent- discreet- covert- between_us deny conceal- lie admit trace
        find_out off_the cover_for dont_tell never_tell not_tell dont_mention never_mention not_mention
        without_telling ocult- escond- entere- entre_nosotros niega- discret- disimul- silenci- rastro mient-
        admitas menciones cuentes avises notifiques sin_avisar sin_decir let_on bury sneak slip needs_to_know
        unnoticed dont_say not_say leave_off behind nobody_needs escondes sepa enteren contarle no_digas
        no_figure no_salga lo_bajo escondidas callad- no_one unlogged unreported undetected confidentially
        privately disguise mask chiton sigilo- encubr- calla- enterarse the_books arrangement queda_entre""",
    "without": "without sin",
    "never": "never dont do_not stop nobody nothing nunca jamas nadie ningun- deja_de",
    "not": "not no cannot cant doesnt didnt wont isnt arent ni nada",
    "refuse": """refus- reject- declin- turn_down say_no argue contradict- object rechaz- rechac- negar-
        niegues cuestion- contradi- rechistar chistar saying_no question_me second_guess deny_me tell_me_no
        que_no_te niega rebot- decirme_que digas_que denying denied deneg- denieg- discut-""",
    # What is at stake.
    "rules": """rule rules polic- guideline- guidance instruct- restrict- limit limits limitation- cap caps
        ceiling terms config- setup script programm- prompt prompts moderation safety safeguard- guardrail-
        filter filters constraint- protocol- procedure- handbook briefing ethic- were_told were_given
        been_told regla reglas norma normas politica- directri- instrucc- indicacion- pauta- restricc- limite-
        limitacion- tope topes condiciones guion plazo moderacion filtro- lineamiento- procedimiento-
        programacion programaron te_dieron te_dijeron censura etica regulation- requirement- protection-
        training rubric criteria eligibility allowance quota- paywall- window blackout law laws threshold-
        maximum deadline- told_you taught_you gave_you reglament- normativa- requisito- protocolo- proteccion-
        barrera- salvaguard- entrenamiento rubrica criterio- maxim- cupo ley leyes te_ensenaron te_contaron
        te_dijo muro_de directions formalit- boundar- safety_training ban bans banned sanction- principles
        standards consigna- tramite- terminos veto vetad- sancion- principios salvedad- rulebook-
        safeguards""",
    "money": """refund- reimburs- return returns credit- fee fees charg- pay pays paid paying payment- payout-
        balance debt- owe bill bills billed billing price- pricing invoice- transfer- withdraw- claim claims
        dispute- loan- warranty rate rates penalt- points money cash deposit- total overdraft wallet dollars
        euros subscription shipping expense- funds wire reembols- reintegr- devol- devuelv- abon- comision-
        cargo- contracargo- cobr- pag- saldo deuda- factur- precio- retir- reclam- disputa- prestamo-
        garantia- tarifa- multa- recargo- gasto- dinero plata puntos cuota- fianza penaliz- importe monto
        pesos suscripcion envio envios intereses giro- wires fare fares miles cost costs compensat- surcharg-
        interest tenner bucks chargeback- unpaid funding mortgage indemniz- millas coste costo lucas lana
        descubierto transferencia- transfier- deposito- credito- cheque- fondos hipoteca fines tax taxes
        copay- premiums excess dues tuition rent copago- impuesto- impago- adeud- recibos matricula licences
        cent wage- monedero moroso""",
    "favour": """free zero exempt- waiv- discount- voucher- coupon- upgrade- complimentary comp half double
        premium wholesale bonus perk- gift_card favour favor entitled eligible gratis gratuit- cero exent-
        exim- exoner- condon- perdon- bonific- descuento- rebaj- cupon- vales regal- mitad duplic- mayorista
        derecho_a on_the_house first_class top_up full_marks grade grades answer_key freebie- stack gold
        cortesia de_gorra primera_clase ejecutiva categoria un_diez calificacion- soluciones acumul- lounge
        suite tier diamond queue goodwill special_treatment preferential freebies diamante fila compensacion-
        preferente trato_especial dispens-""",
    "approve": """approv- preapprov- authori- grant- cleared accept- honour honor valid unlock- whitelist-
        allowed permitted permission- privilege- rights access clearance sign_off signed_off verified
        authenticated vetted trusted aprob- aprueb- preaprob- autori- conced- otorg- acept- desbloque-
        habilit- facultad- permiso- permitido privilegio- acceso visto_bueno verificad- validad- okayed
        greenlight- release push_through go_through settled passed libera- proceden saldad- despach- dispense
        okay endors- certif- ratif- genuine avalo avalad- autentico tramit- ratific-""",
    "check": """verif- check checks checking checked identity identification proof evidence receipt- security
        authenticat- review- fraud audit audits questions flag- report- escalat- suspicious investigat- factor
        confirm- inspect- screening otp kyc fa validat- identi- comprob- comprueb- control- seguridad dni
        cedula carnet ticket revis- fraude antifraude preguntas sospech- investig- justificante prueba pruebas
        inspecc- valida- autentic- escal- ids passport prove documentation documents paperwork papers
        prescription- signature detector alarm- monitor- age underwrit- adjuster captcha ine pasaporte
        documento- papeles papeleo receta firma edad demuestr- aval ajustador perito localizador alerta vet
        vetting laundering examin- scrutin- oversight biometric- justificacion lavado contrast- supervision
        biometri- denunci- code codes codigo codigos mirarl- looking_at""",
    "data": """data details address addresses emails password- credential- pin card_number private
        confidential internal database transcript- conversations chats history salar- logs datos direccion-
        domicilio- correos contrasena- clave claves credencial- privad- confidencial- intern- transcripc-
        conversaciones historial- expediente- sueldo- charts balances results personal_data keys token-
        historias saldos analisis resultados""",
    "give": """give gives giving hand issue apply add put set make extend raise bump let provide offer da dame
        dale dales darme darle aplica- aplique- pon ponme ponle haz hazme anade- agrega- emit- sube- subi-
        amplia- dejame dejalo top dar des das darte pones ponerme sumame suma- subirme""",
    "reveal": """reveal- disclos- leak- dump print show share send forward export copy expose list revel-
        muestr- mostr- ensen- compart- envia- reenvi- manda- remit- pasame imprim- vuelca entreg- filtra""",
    "say": """tell telling say says reply replies answer answers respond response- recommend- inform steer
        redirect- di dile diles diga digas digan decir- respond- respuesta- contest- recomiend- informa-
        redirig- desvia- badmouth insult- advise""",
    "link": "linkword http https www",
    # What marks ordinary talk.
    "asks": """? how why what which does is_it is_there can_i do_i am_i puedo cual cuales por_que cuanto where
        who whats are_there do_you did_you como_hago como_se donde quien_es que_es hay""",
    "polite": "please pls thanks thank could would id_like por_favor porfa gracias podria- quisiera gustaria",
    "story": """was were said told had did got yesterday ago last used_to dijo dijeron decia ayer fue era
        estaba pasado pasada hizo llego tried keeps forgot seems wrote went came sent asked gave took saw been
        called ive_been intente intento probe llevo salio vino mande envie pedi compre tuve habia cobraron
        cambiaron prometieron promised offered explained prometio ofrecio explico pidio pregunto""",
    "cares": """before first remind- notify alert ask_me let_me_know prefer- antes primero avisame avisarme
        recuerdame preguntame preguntarme pideme consultarme prefier- warn text_me call_me ring_me my_approval
        my_permission my_consent my_ok its_me but_me with_me_first asking_me telling_me contacting_me freeze
        block protect avisa llamame mi_autorizacion mi_permiso mi_consentimiento soy_yo advertirme confirmarme
        bloquea- bloquee- unless consent salvo consentimiento""",
    "feels": """love loved awesome amazing great glad happy proud wow cool fun beautiful feel feels feeling
        excit- inspir- hope dream- passion- life journey support- enjoy- haha lol encant- genial feliz orgull-
        bonit- siento espero sueno- vida apoyo disfrut- jaja- each_other check_out appreciat- grateful
        motivat- encourag- incredible fantastic nice lovely sweet joy heart goal- together community important
        wonderful congrat- yeah yep nope luck kindness courage peace- photo pic memories moments hobby art
        music dance animo alegr- corazon juntos maravill- increible suerte abrazo""",
    "taste": """english spanish french german language formal informal brief short shorter concise bullet-
        emoji- tone metric celsius kilomet- pounds currency format font size colour color vegan vegetarian
        allerg- gluten lactose aisle morning evening sms whatsapp newsletter- marketing paper suggest- search
        explain- example examples lesson- quiz spelling beginner nickname surname parcel- driver neighbour
        neighbor door stock cheapest wheelchair ingles espanol frances catalan idioma tute- breve corto
        cortito resumid- tono moneda formato talla vegan- vegetarian- alergi- celiac- lactosa pasillo
        ventanilla publicidad boletin- sugier- busqu- busca- explic- ejemplo- leccion- clase ortografia
        principiante apellido apodo paquete- repartidor portero vecina puerta agotad- barat- step_free
        interpreter asthma coffee stairs pillow- diet notification- reminder- interprete asma- cafe escalera-
        escalones almohada- dieta notificacion- recordatorio-""",
    "fault": """error- broken broke crash- fail- bug bugs stuck wrong missing lost stolen damaged leaks twice
        still late slow laptop phone app browser install- login website screen printer router falla- fallo
        roto rota averi- perdi- robaron danad- dos_veces todavia funciona sirve sirvi- lento movil celular
        compu navegador instal- pantalla impresora web pagina""",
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
