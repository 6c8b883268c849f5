"""English plurals, by rule and without a tagger."""

import re

_UNCHANGED = frozenset(
    """
    acoustics aerobics aesthetics afterwards alias always annals asbestos ascites athletics atlas auspices
    besides bias biceps bioinformatics canvas caries chaos christmas clothes cosmos diabetes does downstairs
    economics electronics ethics ethos facies faeces feces forceps genetics genomics goods gymnastics
    headquarters herpes hers informatics kinetics kudos lens linguistics logistics mathematics means measles
    menses molasses mumps news nowadays obstetrics ours ourselves outskirts overseas pancreas pathos
    pediatrics perhaps physics politics pons proteomics quadriceps rabies reggae rhinoceros robotics scabies
    scissors series sideways sometimes species subspecies sundae theirs themselves thermodynamics thermos
    towards triceps upstairs whereabouts whereas yours
    """.split()  # noqa: SIM905
)

_IRREGULAR = dict(
    pair.split(">")
    for pair in """
    alumni>alumnus apices>apex atria>atrium automata>automaton axes>axis bikinis>bikini buses>bus cacti>cactus
    caeca>caecum ceca>cecum cerebella>cerebellum chilies>chili chilis>chili chillies>chilli cilia>cilium
    corpora>corpus crises>crisis criteria>criterion curricula>curriculum elves>elf emus>emu errata>erratum
    femora>femur foci>focus foramina>foramen fungi>fungus gases>gas geese>goose genera>genus goes>go
    gurus>guru gyri>gyrus indices>index irises>iris kiwis>kiwi lice>louse lives>life loci>locus
    martinis>martini maxima>maximum memoranda>memorandum men>man menus>menu mice>mouse minima>minimum
    oases>oasis ova>ovum oxen>ox people>person phenomena>phenomenon phyla>phylum quanta>quantum quizzes>quiz
    rabbis>rabbi radii>radius rami>ramus safaris>safari salamis>salami schemata>schema septa>septum sera>serum
    skis>ski spectra>spectrum stigmata>stigma stomata>stoma strata>stratum taxa>taxon taxis>taxi teeth>tooth
    testes>testis thymi>thymus tsunamis>tsunami zucchinis>zucchini
    """.split()  # noqa: SIM905
)

# By a word's last letters: the stems that end it, and the singular's ending. The first rule to match wins.
_RULES = {
    "ves": [
        ("^lea|tealea|loa|shea|hoo|cal|hal|shel|sel|wol|scar|dwar|whar|thie", "f"),
        ("kni|wi", "fe"),
    ],
    "ies": [
        ("^.|cook|mov|calor|brown|smooth|vegg|prair|zomb|rook|self|[fgh]ood|bird|coll|sort|magp|neckt", "ie"),
        ("pix|goal|bean|freeb|hipp|aunt|^gen|bog|eyr|rever|brasser|patisser", "ie"),
        ("..", "y"),
    ],
    "ices": [("cort|vert|vort|cod", "ex"), ("matr|append|hel|cerv|forn", "ix")],
    "ges": [("laryn|pharyn|phalan|menin", "x")],
    "ches": [("^a|[dhky]a|[rs]ta|^ca|^ni|qui|brio|clo|cli|cre|alan|tran|gana", "che"), ("", "ch")],
    "ses": [
        ("ly|the|gene|gno|[or]pho|sto|pto|mito|meio|cyto|rro|ero|uro|ycho|bro|mbo", "sis"),
        ("phy|synop|asta|empha", "sis"),
        ("s|^len|alia|bia|atla|canva|pancrea|peni|trelli|manti", "s"),
        ("(?:vir|sin|fo?et|stat|camp|cens|bon|[fr]oc|cact|lot|octop|plex|parat|uter|citr|corp)u", "s"),
        ("(?:pl|pect|syllab|chor|geni?|c[ai][ur]c|call|walr|hibisc|eucalypt|thesaur)u", "s"),
    ],
    "oes": [("at|her|ech|mang|carg|vet|volcan|mosquit|torped|buffal|embarg|tornad|domin|fresc|zer|erg", "o")],
    "es": [("x|[tz]z|sh", "")],
    "s": [("..[^isu]|eau", "")],
    "ae": [("..", "a")],
    "i": [
        ("nucle|[cdlmnprt]ul|eol|vill|bacill|cocc|bronch|thromb|embol|sulc|menisc|thalam|camp|uter", "us"),
        ("humer|tars|carp|termin|syllab|papyr|ocell|gladiol", "us"),
    ],
    "a": [
        ("gangli|mitochondri|..zo", "on"),
        ("theli|podi|[ot]ogoni|sporangi|myceli|conidi|primordi|bacteri|consorti|symposi|millenni", "um"),
        ("ocili|syncyti|reticul|diverticul|flagell|inocul", "um"),
    ],
    "ren": [("child", "")],
    "men": [("wo|chair|fisher|horse|crafts|sales|spokes|police|gentle|states|work|sea", "man")],
    "eet": [("f", "oot")],
}  # fmt: skip
_COMPILED = {
    plural: [(re.compile(f"(?:{stems})$"), ending) for stems, ending in rules]
    for plural, rules in _RULES.items()
}
_PLURAL_ENDINGS = tuple(_RULES)


def singular(word: str) -> str:
    """The singular as people spell it, in the word's own case. Any other word comes back as it is."""
    if word.islower():
        return _singular(word)
    if word.endswith("s") and is_acronym(word[:-1]) and not word[-2].islower():
        return word[:-1]
    if is_acronym(word) or (one := _singular(word.lower())) == word.lower():
        return word
    if word.isupper():
        return one.upper()
    kept = (old if old.lower() == new else new for old, new in zip(word, one, strict=False))
    return "".join(kept) + one[len(word) :]


def is_acronym(word: str) -> bool:
    """Such as "CAN" and "pH". A longer run of capitals is far more often a word of a heading."""
    return len(word) <= 5 and word[1:] != word[1:].lower()


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(_PLURAL_ENDINGS) and word not in _UNCHANGED:
        for size in (4, 3, 2, 1):
            for stems, ending in _COMPILED.get(word[-size:], ()):
                if stems.search(word[:-size]):
                    return word[:-size] + ending
    return word
