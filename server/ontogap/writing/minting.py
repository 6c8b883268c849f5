"""IRIs for new classes, never one that is or was in use."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count

from ontogap.errors import WriteError
from ontogap.ontology.model import Ontology
from ontogap.writing.id_ranges import IdRanges
from ontogap.writing.iri_patterns import Named, Numbered, iri_pattern
from ontogap_client.records.changes import Authoring

_NO_LIMIT = 10**18


class Minter:
    def __init__(
        self, ontology: Ontology, texts: Sequence[str], ranges: IdRanges | None, authoring: Authoring
    ) -> None:
        """`texts` are searched for IDs that the ontology only mentions, or that a sibling module holds."""
        self._ontology, self._texts, self._ranges, self._authoring = ontology, texts, ranges, authoring
        self._taken = {*ontology.classes, *ontology.properties, *ontology.individuals, *ontology.retired_iris}
        self.warnings: list[str] = []
        pattern = Numbered(ranges.prefix, ranges.digits) if ranges else iri_pattern(ontology)
        if pattern is None:
            raise WriteError(
                f"{ontology.source} has neither an IRI nor a class of its own, so new classes have no "
                "namespace to go in. Give the ontology an IRI."
            )
        self._pattern = pattern
        if authoring.editor and not ranges:
            self.warnings.append(
                f"{ontology.source} has no ID ranges file, so the editor made no difference."
            )
        if authoring.first_id and isinstance(pattern, Named):
            raise WriteError(f"The classes of {ontology.source} are not numbered. Leave out the first ID.")

    def mint(self, label: str) -> str:
        pattern = self._pattern
        if isinstance(pattern, Numbered):
            return pattern.iri(next(self._free_numbers))
        attempts = (pattern.iri(label, attempt) for attempt in count(1))
        iri = next(iri for iri in attempts if iri not in self._taken)
        self._taken.add(iri)
        return iri

    @cached_property
    def _free_numbers(self) -> Iterator[int]:
        prefix = self._pattern.prefix
        tails = (iri.removeprefix(prefix) for iri in self._taken if iri.startswith(prefix))
        used = {int(tail) for tail in tails if re.fullmatch("[0-9]{1,18}", tail)}
        taken = used | self._mentioned()
        allowed, whose = self._allowed()
        if self._authoring.first_id:
            order = self._from_first_id(allowed, taken, whose)
        else:
            # A hole may be a deleted term, or one on another branch, so holes are filled last.
            after = [max((n + 1 for n in used if n in span), default=max(span.start, 1)) for span in allowed]
            order = [range(start, span.stop) for start, span in zip(after, allowed, strict=True)]
            order += [range(max(span.start, 1), start) for start, span in zip(after, allowed, strict=True)]
        for number in chain(*order):
            if number not in taken:
                taken.add(number)
                yield number
        raise WriteError(f"No ID is left in {whose}. Add a range, and name its owner with --editor.")

    def _allowed(self) -> tuple[list[range], str]:
        ranges, editor = self._ranges, self._authoring.editor
        if ranges and ranges.ranges and (editor or len({each.owner for each in ranges.ranges}) == 1):
            owned = ranges.owned_by(editor) if editor else ranges.ranges
            self.warnings += ranges.overlaps(owned)
            return [each.numbers for each in owned], f"the range of {owned[-1]} in {ranges.name}"
        if ranges and ranges.ranges and not self._authoring.first_id:
            self.warnings.append(
                f"No editor was named, so the new IDs lie outside every range in {ranges.name}. "
                "To use your own range, pass --editor NAME or set ONTOGAP_EDITOR."
            )
            return [ranges.unallocated()], f"the numbers that {ranges.name} gives to nobody"
        digits = self._pattern.digits if isinstance(self._pattern, Numbered) else 0
        return [range(10**digits if digits else _NO_LIMIT)], f"the numbers of {digits or 18} digits"

    def _from_first_id(self, allowed: list[range], taken: set[int], whose: str) -> list[range]:
        given = self._authoring.first_id.strip()
        parts = re.fullmatch("(.*?)([0-9]{1,18})", given)
        if not parts or not self._pattern.prefix.replace(":", "_").endswith(parts[1].replace(":", "_")):
            raise WriteError(f'The first ID "{given}" is not like {self._pattern.prefix}1. Give its number.')
        first = int(parts[2])
        if first in taken:
            raise WriteError(f"The first ID {given} is taken in {self._ontology.source}. Choose another.")
        if not any(first in span for span in allowed):
            raise WriteError(f"The first ID {given} is not in {whose}. Choose another.")
        return [range(max(first, span.start), span.stop) for span in allowed]

    def _mentioned(self) -> set[int]:
        id_space = re.split("[#/]", self._pattern.prefix)[-1]
        start = re.sub("_$", "[_:]", re.escape(id_space or self._pattern.prefix))
        pattern = re.compile(start + r"([0-9]{1,18})\b")
        return {int(number) for text in self._texts for number in pattern.findall(text)}
