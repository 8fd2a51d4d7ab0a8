"""Closed classes of general English. No list holds the name of a person or a story."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


MALE_TITLES = word_set("mr sir lord king prince sheikh emir pope")
FEMALE_TITLES = word_set("mrs ms miss madam madame dame lady queen princess baroness")
HONORIFICS = word_set("mr mrs ms miss mx dr sir dame madam madame rev hon")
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
ROLES = word_set(
    """chair counsel head chief general representative official pick nominee justice lead ceo cfo mp pm
    executive star coach aide deputy premier principal secretary spokesperson staffer boss counterpart
    authority suspect agent contact national individual host ally source major speaker spokespeople
    queen king lord lady pope"""
)
NAME_SUFFIXES = word_set("jr sr ii iii iv")
NAME_PARTICLES = word_set("al el bin ibn van von der den de del da di du la le dos ben")
COMPANY_SUFFIXES = word_set("inc corp corporation co company ltd llc plc group ag sa gmbh")
# Short forms that do not simply begin the full name.
_NICKNAMES = """mike michael, bob bobby rob robert, bill billy william, dick rick richard, jim jimmy james,
    joe joseph, tom tommy thomas, tony anthony, ted teddy edward theodore, jack johnny john, dave david,
    chuck charlie charles, steve stephen steven, andy drew andrew, nick nicholas, jake jacob, larry lawrence,
    hank harry henry, liz beth betsy elizabeth, kate katie kathy katherine catherine kathleen, sue susan,
    peggy maggie margaret, debbie deborah, jerry gerald jerome, bernie bernard, rudy rudolph, becky rebecca"""
NICKNAMES = tuple(map(word_set, _NICKNAMES.split(",")))

MALE_NOUNS = word_set(
    "man boy father son brother husband uncle king prince chairman spokesman congressman gentleman"
)
FEMALE_NOUNS = word_set(
    """woman girl mother daughter sister wife aunt queen princess chairwoman spokeswoman congresswoman lady
    actress widow"""
)
SPEECH_VERBS = word_set(
    """say tell add write tweet ask warn argue insist explain note reply declare recall claim continue
    acknowledge admit complain conclude"""
)
# Verbs that report the clause which follows them: "Ortiz said that it failed".
REPORTING = SPEECH_VERBS - {"continue"} | word_set(
    """allege announce assert charge concede confirm contend counter deny maintain predict promise pledge vow
    report respond state stress suggest testify caution emphasize emphasise estimate boast joke lament
    reiterate observe proclaim swear threaten demand assure inform remark retort quip speculate disclose
    recommend propose advise reveal"""
)

# "X of Y" names Y when X only counts or collects.
PARTITIVES = word_set(
    """group number dozen hundred thousand million score series pair couple handful lot kind sort type
    member some many most all both several few none each any rest majority wave bunch set string host
    crowd band copy batch round"""
)
# Adjectives that set one thing apart from another of its kind.
OTHERS = word_set("other another similar different separate previous earlier prior rival")
FURTHER = word_set("new other second third separate different future alternative")
FORMER = word_set("former ex then onetime late retired fired ousted")
SUBORDINATE = word_set("vice deputy assistant associate under")
ORDINALS = word_set("first second third fourth fifth sixth seventh eighth ninth tenth")
CALENDAR = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december jan feb mar apr jun jul aug sep sept oct nov dec"""
)
MONTHS_AND_NAMES = word_set("may march april june august jan mar")
BEFORE_A_MONTH = word_set(
    "in on since until till last next this early late mid - during through before after"
)
EMPTY_NOUNS = word_set(
    """something anything nothing everything someone anyone everyone somebody anybody nobody everybody
    none one lot bit way kind sort example instance fact course addition percent % p.m. a.m. behalf"""
)
# Verbs that report, link or steer another verb, and so name no event of their own.
EMPTY_VERBS = SPEECH_VERBS | word_set(
    """be have do get go seem appear become remain include accord know think believe want need like mean
    try begin start expect let call describe state suggest report see look come"""
)
LIGHT_VERBS = word_set("make take give have hold do get conduct launch file pay")

# A country's leader, whatever the outlet thinks of them.
LEADERS = word_set(
    """leader president premier chancellor dictator ruler strongman autocrat despot tyrant king queen monarch
    emperor sultan emir counterpart"""
)
HEADS_OF_STATE = word_set("president premier chancellor king queen emperor")
ROLE_SYNONYMS = (
    word_set("director chief head boss leader"),
    word_set("chairman chairwoman chair chairperson chief head leader"),
    word_set("ceo executive chief boss head"),
    word_set("lawyer attorney"),
    word_set("adviser advisor aide"),
    word_set("representative congressman congresswoman lawmaker"),
    word_set("senator lawmaker"),
    word_set("spokesman spokeswoman spokesperson"),
    word_set("nominee pick candidate"),
    word_set("ambassador envoy"),
    word_set("spy agent"),
)
COUNTRY_NOUNS = word_set("country nation homeland")
STATE_NOUNS = COUNTRY_NOUNS | word_set("regime kingdom republic")
GOVERNMENTS = word_set("government administration regime cabinet")
# Bodies and people that act for a state.
STATE_BODIES = GOVERNMENTS | word_set(
    """authority military army navy force intelligence agency service ministry department parliament congress
    senate legislature embassy delegation leadership side state police guard court committee subcommittee
    bureau office council branch community"""
)
STATE_AGENTS = word_set(
    """official officer diplomat negotiator envoy ambassador representative lawmaker legislator senator
    congressman minister leader troop soldier agent spy operative inspector prosecutor investigator judge
    attorney authority national"""
)
STATE_PARTS = STATE_BODIES | STATE_AGENTS
# Words that make a name that of a state's organ, alone or after "National".
ORGANS = word_set(
    "department ministry senate congress parliament house cabinet treasury customs army navy court office"
)
NATIONAL_ORGANS = word_set("guard security council assembly intelligence agency")
# Those that need no country's name to mean the state in which the story is set.
HOME_BODIES = word_set("administration government congress senate parliament cabinet")
# People who make up an organisation.
STAFF = word_set(
    """official leader member staffer staff executive employee lawyer attorney spokesman spokeswoman
    spokesperson spokespeople aide donor lawmaker leadership officer agent representative"""
)
ENTOURAGE = word_set(
    "aide associate ally adviser advisor official lawyer attorney team staff staffer confidant"
)
# Words for people that say nothing of who they are.
ANYONE = word_set("people person individual man woman other one those folk")
YOUNG = word_set("teenager teen youth youngster boy girl")
KIN = word_set("father mother son daughter brother sister husband wife widow uncle aunt cousin nephew niece")
TIME_UNITS = word_set(
    "time moment second minute hour day night morning evening week weekend month year decade past future"
)

MALE_PRONOUNS = word_set("he him his himself")
FEMALE_PRONOUNS = word_set("she her hers herself")
PRONOUN_GENDERS = dict.fromkeys(MALE_PRONOUNS, "male") | dict.fromkeys(FEMALE_PRONOUNS, "female")
NOUN_GENDERS = dict.fromkeys(MALE_NOUNS, "male") | dict.fromkeys(FEMALE_NOUNS, "female")
NEUTER_PRONOUNS = word_set("it its itself")
THEY_PRONOUNS = word_set("they them their theirs themselves")
I_PRONOUNS = word_set("i me my mine myself")
WE_PRONOUNS = word_set("we us our ours ourselves")
RELATIVES = word_set("who whom whose which that where")
PLURAL_PRONOUNS = THEY_PRONOUNS | WE_PRONOUNS
# Modifiers that make an official the state's.
OF_STATE = word_set("federal congressional parliamentary government administration cabinet intelligence")
# Nouns that follow a name to say what it is: "the Acme group", "the Zika virus".
NAMED_PLACES = word_set("city town village state province region district county island capital")
NAMED_KINDS = NAMED_PLACES | word_set(
    """group party company firm club movement network organization organisation unit agency militia bloc
    coalition newspaper magazine website site channel system virus disease index"""
)
# Words for the people who make up a body or fight for it.
MEMBERS = word_set("fighter militant force troop commander board management director boss")
# Verbs that apply a label: "called him a hero", "described it as a farce".
LABELLING = word_set("call brand label dub term name deem declare consider designate")
LABELLING_AS = LABELLING | word_set(
    """describe refer see view regard portray depict characterize characterise cast paint hail praise denounce
    condemn dismiss criticize criticise attack slam blast deride defend know"""
)
# Those who take a side on a cause, and the verbs for doing so.
BACKERS = word_set("supporter backer proponent advocate defender champion ally fan")
OPPONENTS = word_set("opponent critic foe detractor enemy skeptic sceptic")
BACKING = word_set("support back favor favour endorse defend")
OPPOSING = word_set("oppose reject resist")
# Verbs whose object can be their subject again: "she makes a good mayor".
PLAYING = word_set("become make prove play seem represent embody")
