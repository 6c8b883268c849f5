"""How two wordings differ, and what such a difference means in English and in this ontology."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from ontogap.corpus.terms import head_word
from ontogap.matching.names import name_key
from ontogap.ontology.model import Ontology, OntologyClass

_NAMES_PAIRED = 6
_IDLE_SHARE = 0.25
_REPLACEMENTS_TRIED = 30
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
    def swap(self) -> frozenset[tuple[str, ...]]:
        return frozenset(self)

    @property
    def size(self) -> int:
        return len(self.added) + len(self.dropped)

    def tells_apart(self) -> bool:
        """Whether it is a number, a letter or an opposite: what siblings differ by, and synonyms never."""
        if any(map(_is_index, self.added)) or any(map(_is_index, self.dropped)):
            return True
        return any(_are_rivals(*pair) for pair in product(self.added, self.dropped))


def words_of(text: str) -> list[str]:
    return [word for word in name_key(text).split() if word not in ("of", "the")]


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


class Habits:
    """Which changes of wording keep a class the same in this ontology, and which lead to another class."""

    def __init__(self, ontology: Ontology) -> None:
        self._swaps: Counter[frozenset[tuple[str, ...]]] = Counter()
        # A frame is a label less one word. The empty word's frames are the whole labels.
        self._frames: defaultdict[str, set[frozenset[str]]] = defaultdict(set)
        self._fillers: Counter[frozenset[str]] = Counter()
        self._ontology = ontology
        self._by_last_word: defaultdict[str, list[OntologyClass]] = defaultdict(list)
        self.is_idle_ending = cache(self._is_idle_ending)
        self._named: dict[frozenset[str], str] = {}
        for entry in ontology.live.values():
            names = [
                frozenset(words_of(name.text)) for name in entry.names if name.scope in ("label", "exact")
            ]
            self._by_last_word[name_key(entry.label).rpartition(" ")[2]].append(entry)
            self._named |= dict.fromkeys(names, entry.iri)
            pairs = combinations(names[:_NAMES_PAIRED], 2)
            changes = {(a - b, b - a) for a, b in pairs if 0 < len(a ^ b) <= 4}
            self._swaps.update({Difference(tuple(sorted(a)), tuple(sorted(b))).swap for a, b in changes})
            for label in names[:1]:
                for word in ("", *label):
                    if frame := label - {word}:
                        self._frames[word].add(frame)
                        self._fillers[frame] += 1
        self._replacements: defaultdict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
        for swap, _ in self._swaps.most_common():
            for one, other in permutations(swap, 2):
                self._replacements[one].append(other)

    def rewordings(self, words: list[str]) -> Iterator[str]:
        """The classes that the words would name after one of the ontology's own changes of wording."""
        bag = frozenset(words)
        for part in (part for size in range(4) for part in combinations(sorted(bag), size)):
            for replacement in self._replacements.get(part, [])[:_REPLACEMENTS_TRIED]:
                if iri := self._named.get(bag.difference(part).union(replacement)):
                    yield iri

    def _is_idle_ending(self, ending: str) -> bool:
        """Whether the children of classes with this ending go without it: "cheddar cheese", under "cheese
        food product". It is not so with " cell" or " disease"."""
        ontology, bare = self._ontology, []
        for entry in self._by_last_word.get(ending.rpartition(" ")[2], ()):
            if (key := name_key(entry.label)).endswith(ending) and (children := ontology.children(entry.iri)):
                labels = (ontology.live[child].label.partition(" (")[0] for child in children)
                heads = (name_key(label).partition(" of ")[0] for label in labels)  # Not "skin of the head".
                bare.append(any(f" {head}".endswith(f" {key.removesuffix(ending)}") for head in heads))
        return sum(bare) > max(2, _IDLE_SHARE * len(bare)) and not ending.startswith(" of ")

    def keeps(self, change: Difference) -> int:
        """How many classes have two names that differ just so."""
        return self._swaps[change.swap] if change.size else 0

    def is_usual(self, change: Difference) -> bool:
        return self.keeps(change) > 1 + 2 * self.parts(change)

    def parts(self, change: Difference) -> int:
        """How many pairs of classes have labels that differ just so."""
        if len(change.added) > 1 or len(change.dropped) > 1 or not change.size:
            return 0
        one, other = (self._frames.get("".join(words), set()) for words in change)
        return len(one & other)

    def siblings(self, name: list[str], change: Difference) -> int:
        """How many labels have another word where this change would put one."""
        return self._fillers[frozenset(name).difference(change.dropped)]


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
