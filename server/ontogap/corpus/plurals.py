"""English plurals, by rule and without a tagger."""

import re

_UNCHANGED = frozenset(
    """
    afterwards alias always asbestos atlas besides bias biceps bourgeois canvas caries chaos christmas cosmos
    couscous diabetes does ethos faeces feces forceps gas has herpes hers kudos lens means measles menses
    molasses mumps news ours overseas pancreas pathos perhaps pons quadriceps rabies rhinoceros scabies
    scissors series sometimes species subspecies theirs thermos towards triceps unless was whereas yours
    ascites pubes acoustics aerobics aesthetics athletics bioinformatics economics electronics ethics genetics
    genomics gymnastics informatics kinetics linguistics logistics mathematics obstetrics pediatrics physics
    politics proteomics robotics thermodynamics
    """.split()  # noqa: SIM905
)

_IRREGULAR = dict(
    pair.split(">")
    for pair in """
    alumni>alumnus apices>apex atria>atrium automata>automaton axes>axis bacteria>bacterium buses>bus
    cacti>cactus caeca>caecum ceca>cecum cerebella>cerebellum corpora>corpus crises>crisis criteria>criterion
    curricula>curriculum elves>elf emus>emu errata>erratum femora>femur foci>focus foramina>foramen
    fungi>fungus geese>goose genera>genus gurus>guru gyri>gyrus indices>index irises>iris kiwis>kiwi lice>louse
    lives>life loci>locus maxima>maximum memoranda>memorandum men>man menus>menu mice>mouse minima>minimum
    oases>oasis ova>ovum oxen>ox phenomena>phenomenon phyla>phylum quanta>quantum quizzes>quiz radii>radius
    rami>ramus schemata>schema septa>septum sera>serum skis>ski spectra>spectrum stigmata>stigma stomata>stoma
    strata>stratum taxa>taxon teeth>tooth testes>testis viscera>viscus chilies>chili chillies>chilli
    chilis>chili bikinis>bikini safaris>safari martinis>martini zucchinis>zucchini
    """.split()  # noqa: SIM905
)

# Each pattern matches the end of a lower-case word. The first that matches wins.
_ENDINGS = [
    (re.compile(f"(?:{pattern})$"), ending)
    for pattern, ending in [
        (r"(ss|sis|tis|[^a]us|[^e]aus|[^aeiou]is|ois)", r"\1"),
        (r"(child)ren", r"\1"),
        (r"(wo|chair|fisher|horse|crafts|sales|spokes|police|gentle|states|work|sea)men", r"\1man"),
        (r"(f)eet", r"\1oot"),
        (r"(..)ae", r"\1a"),
        (r"(nucle|[^aeio]ul|eol|vill|bacill|cocc|bronch|thromb|embol|sulc|menisc|thalam|camp|uter|humer|tars"
         r"|carp|termin|syllab|papyr|ocell)i", r"\1us"),
        (r"(gangli|mitochondri|zo)a", r"\1on"),
        (r"(theli|cili|podi|goni|sporangi|myceli|conidi|primordi|bacteri|consorti|symposi|millenni|syncyti"
         r"|reticul|diverticul|flagell|inocul)a", r"\1um"),
        (r"(cort|vert|vort|cod|simpl)ices", r"\1ex"),
        (r"(matr|append|hel|cerv|forn)ices", r"\1ix"),
        (r"(laryn|pharyn|phalan|menin)ges", r"\1x"),
        (r"(lea|loa|shea|hoo|cal|hal|shel|sel|wol|scar|dwar|whar|thie)ves", r"\1f"),
        (r"(kni|wi)ves", r"\1fe"),
        (r"(^.|cook|mov|calor|brown|smooth|vegg|prair|zomb|rook|self|good|hood|bird|coll|sort|mag[p]|neckt)ies",
         r"\1ie"),
        (r"(..)ies", r"\1y"),
        (r"(ly|the|gene|gno|opho|apo|sto|pto|[^i]mito|meio|cyto|rro|ero|uro|cho|bro|mbo|phy|synop|metasta"
         r"|empha)ses", r"\1sis"),
        (r"(ss|x|zz|sh|(?:vir|sin|fet|foet|stat|camp|cens|bon|foc|cact|lot|octop|plex|apparat|uter|citr|corp"
         r"|surpl|prospect|syllab|chor|gen)us|^gas|alias|bias|atlas|canvas|lens|pancreas)es", r"\1"),
        (r"(^ache|[dhkyl]ache|cache|niche|quiche|brioche|cliche|avalanche|tranche|moustache|mustache)s", r"\1"),
        (r"(ch|(?:at|her|ech|mang|carg|vet|volcan|mosquit|torped|buffal|embarg|tornad|^g)o)es", r"\1"),
        (r"(...)s", r"\1"),
    ]
]  # fmt: skip
_PLURAL_ENDINGS = ("s", "a", "i", "ae", "en", "eet")
_PLURAL_ACRONYM = re.compile(r".*[A-Z][A-Z0-9]s")


def singular(word: str) -> str:
    """The singular as people spell it, in the word's own case. Any other word comes back as it is."""
    if _PLURAL_ACRONYM.fullmatch(word):
        return word[:-1]
    if is_acronym(word):
        return word
    lower = word.lower()
    one = _singular(lower)
    if one == lower:
        return word
    if word.isupper():
        return one.upper()
    return (
        "".join(old if old.lower() == new else new for old, new in zip(word, one, strict=False))
        + one[len(word) :]
    )


def is_acronym(word: str) -> bool:
    """Such as "CAN" and "pH". A longer run of capitals is far more often a word of a heading."""
    return len(word) <= 5 and word[1:] != word[1:].lower()


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(_PLURAL_ENDINGS) and word not in _UNCHANGED:
        for pattern, ending in _ENDINGS:
            if match := pattern.search(word):
                return word[: match.start()] + match[1] + ending[2:]
    return word
