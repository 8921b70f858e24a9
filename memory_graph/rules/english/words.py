"""English word lists, as patterns."""

from memory_graph.rules.patterns import any_of, words
from memory_graph.text import relatives
from memory_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES

PEOPLE = any_of(relatives.PEOPLE["en"])
PETS = any_of(relatives.PETS["en"])
RELATIVE = f"(?:{PEOPLE}|{PETS})"
JOB = any_of(
    r"""teacher nurse doctor engineer developer programmer designer lawyer attorney solicitor accountant
    architect student professor lecturer researcher manager director consultant analyst chef cook baker
    waiter waitress bartender barista driver pilot mechanic plumber carpenter builder farmer gardener writer
    author editor translator interpreter photographer painter singer actor actress dancer coach trainer tutor
    instructor officer firefighter paramedic surgeon midwife vet freelancer contractor entrepreneur founder
    co-?founder owner ceo cto cfo assistant secretary cashier clerk salesperson salesman saleswoman rep agent
    realtor broker banker hairdresser barber cleaner nanny carer caregiver worker soldier veteran retiree
    pensioner intern apprentice administrator supervisor recruiter counsell?or advis[eo]r illustrator
    producer welder tailor butcher attendant marketer copywriter physio judge operator inspector auditor
    librarian veterinarian dietitian \w{2,}ician barrister
    (?!optim|pessim|real|perfection|tour|ideal|minimal|athe|buddh|cycl|femin|rac|sex)\w{3,}ist"""
)
PURSUER = any_of(
    """runner cyclist swimmer hiker climber gamer reader skier surfer golfer player knitter collector beginner
    volunteer smoker non-?smoker drinker mother mom mum father dad parent grand(?:mother|father|ma|pa) widow
    widower introvert extrovert citizen resident speaker user early_riser night_owl morning_person only_child
    (?:dog|cat|coffee|tea)_person lover enthusiast survivor homeowner"""
)
TRAIT = any_of(
    """left-handed right-handed colou?r-?blind deaf blind hard_of_hearing dyslexic autistic bilingual muslim
    jewish catholic christian hindu buddhist atheist gay lesbian trans non-?binary sober teetotal
    self-employed freelance unemployed retired american british english irish scottish welsh canadian mexican
    spanish french german italian portuguese brazilian colombian peruvian chilean argentinian ecuadorian
    venezuelan cuban indian chinese japanese korean australian dutch polish swedish greek turkish nigerian"""
)
CONDITION = any_of(
    r"""asthma diabetes epilepsy arthritis migraines eczema psoriasis adhd autism dyslexia anxiety
    depression insomnia ibs ptsd ocd cancer hypertension (?:high|low)_(?:blood_pressure|cholesterol)
    an(?:a)?emia \w+_disease \w+_syndrome \w+_disorder \w+_condition chronic_\w+ hay_?fever sleep_apno?ea
    hearing_loss \w+thyroidism \w{4,}osis fibromyalgia sciatica tinnitus gout lupus dementia alzheimer's
    parkinson's crohn's (?:bad|weak)_(?:back|knees?|hip|shoulder|ankle)
    (?:back|knee|heart)_(?:problems|issues) pacemaker (?:flat|wide|narrow)_feet (?:sensitive|dry|oily)_skin
    (?:curly|dry)_hair disability plantar_fasciitis"""
)
BELONGING = any_of(
    r"""car van truck suv bike bicycle e-?bike motorbike motorcycle scooter boat kayak house flat apartment
    condo cabin cottage farm garden backyard balcony garage pool allotment laptop macbook iphone ipad android
    tablet pc mac kindle playstation ps\d xbox console camera drone piano guitar violin drums tent treadmill
    business company shop store bakery restaurant cafe studio mortgage degree phd master's licen[cs]e
    wheelchair hearing_aids? tattoos? hob stove oven dishwasher air_fryer machine collection toyota honda ford
    tesla subaru volvo bmw"""
)
OCCASION = any_of(
    """interview appointment exams? surgery operation flight wedding marathon half-marathon race trip holiday
    vacation conference presentation deadline recital concert graduation audition competition tournament
    driving_test check-?up honeymoon party visit move"""
)
NUMBER = (
    r"(?:\d+|"
    + any_of(
        """one two three four five six seven eight nine ten eleven twelve \\w+teen
    (?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[-\\s](?:one|two|three|four|five|six|seven|eight|nine))?"""
    )
    + ")"
)
WEEKDAY = any_of(" ".join(WEEKDAY_NAMES["en"]))
MONTH = any_of(" ".join(MONTH_NAMES["en"]))
SCHEDULE = (
    rf"(?:(?:almost |nearly )?(?:every|each|most) (?:other |single )?(?:{WEEKDAY}|day|morning|evening|night"
    r"|afternoon|week|weekend|weekday|month|year|summer|winter|spring|autumn|fall)s?"
    rf"|(?:on|at|in) (?:the )?(?:{WEEKDAY}s|weekends|weekdays|mornings|evenings|{WEEKDAY} \w+s)"
    r"|(?:once|twice|\w+ (?:times|days|nights|hours)) (?:a|per) (?:day|week|month|year)"
    r"|daily|weekly|regularly|in my (?:free|spare) time|for a living|as a hobby)"
)
ADVERB = any_of(
    """really also just actually currently still now absolutely totally recently finally honestly definitely
    truly simply genuinely mostly mainly already even usually always normally often generally typically
    regularly rarely only officially originally both all strongly much personally especially completely
    basically quite kind_of kinda"""
)

# In the simple present these describe a routine without any "usually".
ROUTINE_VERBS = """teach coach play speak cycle bike commute volunteer collect smoke vape drive ride study
    practise practice meditate swim jog hike surf ski climb knit sew crochet paint bake sing dance
    tutor homeschool rent manage wear"""
ACTION_VERBS = f"""{ROUTINE_VERBS} go walk run cook read write watch listen eat drink take visit shop buy
    order work wake sleep do use fly meet call attend pray skip pay train travel exercise avoid"""
DELIVERY_VERBS = """send email e-mail mail text call phone ring pay transfer wire refund reimburse ship
    dispatch deliver return bring forward upload submit sign book schedule reserve remind notify contact
    follow_up get_back drop_off pick_up post replace issue process escalate credit cancel renew arrange
    resend report investigate look_into"""
VERBS = frozenset(
    words(
        f"""{ACTION_VERBS} {DELIVERY_VERBS} live love like enjoy hate prefer dislike adore need want know keep
        suffer come lead support follow move care look ask choose confirm give tell receive approve get make have
        start finish leave own refuse miss"""
    )
)
VERB = f"(?:{'|'.join(sorted(VERBS))})"
IRREGULAR_PAST = any_of(
    """was were had got went bought sold took ran won lost broke quit left began became met gave grew made
    wrote built flew spent came found did saw sent paid brought tore"""
)
