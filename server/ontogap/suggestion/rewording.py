"""How two wordings differ, and what such a difference means in English."""

from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from ontogap.corpus.terms import head_word
from ontogap.matching.names import name_key

FILLERS = ("of", "the")
_NEGATIONS = ("a", "an", "anti", "de", "dis", "il", "im", "in", "ir", "non", "un")
_RIVAL_PREFIXES = frozenset(
    """ante anti bi di down ecto endo epi ex exo extra fore hetero hind homo hyper hypo in infra inter
    intra macro meso meta micro mid mono multi out over para peri poly post pre pro re sub super supra tri
    under uni up""".split()  # noqa: SIM905
)
_RIVALS = [
    frozenset(words.split())
    for words in (
        "left right",
        "upper lower middle top bottom",
        "inner outer inside outside internal external interior exterior",
        "anterior posterior front back rear fore hind",
        "superior inferior",
        "dorsal ventral",
        "medial lateral",
        "proximal distal",
        "male female",
        "positive negative + (-)",
        "early late",
        "high low medium",
        "large small",
        "long short",
        "major minor",
        "acute chronic",
        "benign malignant",
        "active passive",
        "public private",
        "hot cold warm",
        "wet dry",
        "hard soft",
        "fast slow",
        "north south east west",
        "spring summer autumn winter",
        "black white red green blue yellow brown gray",
        "primary secondary tertiary",
        "first second third fourth fifth sixth",
        "alpha beta gamma delta",
    )
]


class Difference(NamedTuple):
    """The words that only the phrase has, and those that only the name has."""

    added: tuple[str, ...]
    dropped: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.added) + len(self.dropped)

    def tells_apart(self) -> bool:
        """Whether it is a number, a letter or an opposite: what siblings differ by, and synonyms never."""
        if any(map(_is_index, self.added)) or any(map(_is_index, self.dropped)):
            return True
        return any(_are_rivals(*pair) for pair in product(self.added, self.dropped))


def words_of(text: str) -> list[str]:
    return [word for word in name_key(text).split() if word not in FILLERS]


def is_reversed(one: str, other: str) -> bool:
    """Whether two wordings trade their heads, as "milk chocolate" and "chocolate milk" do."""
    heads = {head_word(name_key(text)) for text in (one, other)}
    return len(heads) == 2 and "," not in other and heads <= set(words_of(one)) & set(words_of(other))


def difference(phrase: list[str], name: list[str]) -> Difference:
    """Word order counts for nothing, and nor do the forms of one word."""
    added, dropped = [w for w in phrase if w not in name], [w for w in name if w not in phrase]
    if "".join(added) == "".join(dropped):
        return Difference((), ())
    for one, other in product(added[:], dropped[:]):
        if one in added and other in dropped and _share_a_stem(one, other):
            added.remove(one)
            dropped.remove(other)
    return Difference(tuple(sorted(added)), tuple(sorted(dropped)))


def _is_index(word: str) -> bool:
    return len(word) == 1 or word.isdigit()


def _are_rivals(one: str, other: str) -> bool:
    if any(one == prefix + other or other == prefix + one for prefix in _NEGATIONS):
        return True
    root = Postfix.similarity(one, other)
    prefixes = ({one[:-size], other[:-size]} - {""} for size in range(3, root + 1))
    return any(map(_RIVAL_PREFIXES.issuperset, prefixes)) or any({one, other} <= group for group in _RIVALS)


def _share_a_stem(one: str, other: str) -> bool:
    stem, longer = Prefix.similarity(one, other), max(len(one), len(other))
    alike = (stem >= 4 and longer - stem <= 3) or (
        stem >= 2 and Indel.normalized_similarity(one, other) > 0.88
    )
    return alike and not _are_rivals(one, other)
