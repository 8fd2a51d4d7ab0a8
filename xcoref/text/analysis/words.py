"""Closed classes of general English. No list holds the name of a person or a story."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MALE_TITLES = _words("mr sir lord king prince sheikh emir pope")
FEMALE_TITLES = _words("mrs ms miss madam madame dame lady queen princess baroness")
HONORIFICS = _words("mr mrs ms miss mx dr sir dame madam madame rev hon")
TITLE_ABBREVIATIONS = {
    "sen": "senator",
    "sens": "senator",
    "rep": "representative",
    "reps": "representative",
    "gov": "governor",
    "gen": "general",
    "lt": "lieutenant",
    "col": "colonel",
    "capt": "captain",
    "sgt": "sergeant",
    "adm": "admiral",
    "maj": "major",
    "prof": "professor",
    "pres": "president",
    "supt": "superintendent",
    "det": "detective",
    "amb": "ambassador",
}
# Titles whose commonest WordNet sense is not a person, or that WordNet lacks.
ROLES = _words(
    """chair counsel head chief general representative official pick nominee justice lead ceo cfo mp pm
    executive star coach aide deputy premier principal secretary spokesperson staffer boss counterpart
    authority suspect agent contact national individual host ally source major speaker spokespeople
    queen king lord lady pope"""
)
NAME_SUFFIXES = _words("jr sr ii iii iv")
NAME_PARTICLES = _words("al el bin ibn van von der den de del da di du la le dos ben")
COMPANY_SUFFIXES = _words("inc corp corporation co company ltd llc plc group ag sa gmbh")
# Short forms that do not simply begin the full name.
_NICKNAMES = """mike michael, bob bobby rob robert, bill billy william, dick rick richard, jim jimmy james,
    joe joseph, tom tommy thomas, tony anthony, ted teddy edward theodore, jack johnny john, dave david,
    chuck charlie charles, steve stephen steven, andy drew andrew, nick nicholas, jake jacob, larry lawrence,
    hank harry henry, liz beth betsy elizabeth, kate katie kathy katherine catherine kathleen, sue susan,
    peggy maggie margaret, debbie deborah, jerry gerald jerome, bernie bernard, rudy rudolph, becky rebecca"""
NICKNAMES = tuple(map(_words, _NICKNAMES.split(",")))

MALE_NOUNS = _words(
    "man boy father son brother husband uncle king prince chairman spokesman congressman gentleman"
)
FEMALE_NOUNS = _words(
    """woman girl mother daughter sister wife aunt queen princess chairwoman spokeswoman congresswoman lady
    actress widow"""
)
SPEECH_VERBS = _words(
    """say tell add write tweet ask warn argue insist explain note reply declare recall claim continue
    acknowledge admit complain conclude"""
)

# "X of Y" names Y when X only counts or collects.
PARTITIVES = _words(
    """group number dozen hundred thousand million score series pair couple handful lot kind sort type
    member some many most all both several few none each any rest majority wave bunch set string host
    crowd band copy batch round"""
)
# Adjectives that set one thing apart from another of its kind.
OTHERS = _words("other another similar different separate previous earlier prior rival")
FURTHER = _words("new other second third separate different future alternative")
FORMER = _words("former ex then onetime late retired fired ousted")
SUBORDINATE = _words("vice deputy assistant associate under")
ORDINALS = _words("first second third fourth fifth sixth seventh eighth ninth tenth")
CALENDAR = _words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december jan feb mar apr jun jul aug sep sept oct nov dec"""
)
MONTHS_AND_NAMES = _words("may march april june august jan mar")
BEFORE_A_MONTH = _words("in on since until till last next this early late mid - during through before after")
EMPTY_NOUNS = _words(
    """something anything nothing everything someone anyone everyone somebody anybody nobody everybody
    none one lot bit way kind sort example instance fact course addition percent % p.m. a.m. behalf"""
)
# Verbs that report, link or steer another verb, and so name no event of their own.
EMPTY_VERBS = SPEECH_VERBS | _words(
    """be have do get go seem appear become remain include accord know think believe want need like mean
    try begin start expect let call describe state suggest report see look come"""
)
LIGHT_VERBS = _words("make take give have hold do get conduct launch file pay")

# A country's leader, whatever the outlet thinks of them.
LEADERS = _words(
    """leader president premier chancellor dictator ruler strongman autocrat despot tyrant king queen monarch
    emperor sultan emir counterpart"""
)
ROYALS = _words("king queen monarch emperor sultan emir")
HEADS_OF_STATE = _words("president premier chancellor king queen emperor")
ROLE_SYNONYMS = (
    _words("director chief head boss leader"),
    _words("chairman chairwoman chair chairperson chief head leader"),
    _words("ceo executive chief boss head"),
    _words("lawyer attorney"),
    _words("adviser advisor aide"),
    _words("representative congressman congresswoman lawmaker"),
    _words("senator lawmaker"),
    _words("spokesman spokeswoman spokesperson"),
    _words("nominee pick candidate"),
    _words("ambassador envoy"),
    _words("spy agent"),
)
COUNTRY_NOUNS = _words("country nation homeland")
STATE_NOUNS = COUNTRY_NOUNS | _words("regime kingdom republic")
GOVERNMENTS = _words("government administration regime cabinet")
# Bodies and people that act for a state.
STATE_BODIES = GOVERNMENTS | _words(
    """authority military army navy force intelligence agency service ministry department parliament congress
    senate legislature embassy delegation leadership side state police guard court committee subcommittee
    bureau office council branch community"""
)
STATE_AGENTS = _words(
    """official officer diplomat negotiator envoy ambassador representative lawmaker legislator senator
    congressman minister leader troop soldier agent spy operative inspector prosecutor investigator judge
    attorney authority national"""
)
STATE_PARTS = STATE_BODIES | STATE_AGENTS
# Words that make a name that of a state's organ, alone or after "National".
ORGANS = _words(
    "department ministry senate congress parliament house cabinet treasury customs army navy court office"
)
NATIONAL_ORGANS = _words("guard security council assembly intelligence agency")
# Those that need no country's name to mean the state in which the story is set.
HOME_BODIES = _words("administration government congress senate parliament cabinet")
# People who make up an organisation.
STAFF = _words(
    """official leader member staffer staff executive employee lawyer attorney spokesman spokeswoman
    spokesperson spokespeople aide donor lawmaker leadership officer agent representative"""
)
ENTOURAGE = _words(
    "aide associate ally adviser advisor official lawyer attorney team staff staffer confidant"
)
# Words for people that say nothing of who they are.
ANYONE = _words("people person individual man woman other one those folk")
YOUNG = _words("teenager teen youth youngster boy girl")
KIN = _words("father mother son daughter brother sister husband wife widow uncle aunt cousin nephew niece")
TIME_UNITS = _words(
    "time moment second minute hour day night morning evening week weekend month year decade past future"
)

MALE_PRONOUNS = _words("he him his himself")
FEMALE_PRONOUNS = _words("she her hers herself")
NEUTER_PRONOUNS = _words("it its itself")
THEY_PRONOUNS = _words("they them their theirs themselves")
I_PRONOUNS = _words("i me my mine myself")
WE_PRONOUNS = _words("we us our ours ourselves")
RELATIVES = _words("who whom whose which that where")
PLURAL_PRONOUNS = THEY_PRONOUNS | WE_PRONOUNS
# Modifiers that make an official the state's.
OF_STATE = _words("federal congressional parliamentary government administration cabinet intelligence")
# Nouns that follow a name to say what it is: "the Acme group", "the Zika virus".
NAMED_PLACES = _words("city town village state province region district county island capital")
NAMED_KINDS = NAMED_PLACES | _words(
    """group party company firm club movement network organization organisation unit agency militia bloc
    coalition newspaper magazine website site channel system virus disease index"""
)
# Words for the people who make up a body or fight for it.
MEMBERS = _words("fighter militant force troop commander board management director boss")
# Verbs that apply a label: "called him a hero", "described it as a farce".
LABELLING = _words("call brand label dub term name deem declare consider designate")
LABELLING_AS = LABELLING | _words(
    """describe refer see view regard portray depict characterize characterise cast paint hail praise denounce
    condemn dismiss criticize criticise attack slam blast deride defend know"""
)
# Those who take a side on a cause, and the verbs for doing so.
BACKERS = _words("supporter backer proponent advocate defender champion ally fan")
OPPONENTS = _words("opponent critic foe detractor enemy skeptic sceptic")
BACKING = _words("support back favor favour endorse defend")
OPPOSING = _words("oppose reject resist")
# Verbs whose object can be their subject again: "she makes a good mayor".
PLAYING = _words("become make prove play seem represent embody")
