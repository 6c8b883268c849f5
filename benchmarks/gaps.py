"""On the cases with known gaps: what each band of confidence is worth, and what re-ranking gains."""

import json
import sys
from collections import defaultdict
from itertools import pairwise
from statistics import mean

from benchmarks.common import DATA, show
from ontogap import Cache, Decision, suggest
from ontogap.cache import cache_folder
from ontogap_client.records.suggestions import Suggestion

sys.path.append(str(DATA.parent))
from score import key

BANDS = (0.0, 0.05, 0.2, 0.4, 0.6, 0.8, 1.01)
PAGE = 50


def answers(rows: list[Suggestion], truth: dict[str, list[str]]) -> list[bool]:
    """Whether each row is a missing class that no earlier row named."""
    missing = {name: term for term, names in truth.items() for name in names}
    terms = [missing.get(key(row.label)) for row in rows]
    return [term is not None and term not in terms[:at] for at, term in enumerate(terms)]


def main() -> None:
    cache, by_band, gains = Cache(cache_folder()), defaultdict(list), defaultdict(list)
    for folder in sorted((DATA / "gaps").iterdir()):
        case = json.loads((folder / "case.json").read_text("utf-8"))

        def classes(decisions: list[Decision], top: int, folder=folder, case=case) -> list[Suggestion]:
            inputs = folder / case["ontology"], folder / case["corpus"]
            found = suggest(*inputs, top=top, decisions=decisions, cache=cache).suggestions
            return [row for row in found if row.kind == "class" and not row.decision]

        rows = classes([], 500)
        right = answers(rows, case["truth"])
        for row, is_right in zip(rows, right, strict=True):
            by_band[next(band for band in pairwise(BANDS) if row.confidence < band[1])].append(is_right)
        decisions = [
            Decision(phrase=row.phrase, decision="accept" if is_right else "reject")
            for row, is_right in zip(rows, right, strict=True)
        ]
        for decided in (PAGE, 2 * PAGE):
            reranked = answers(rows[:decided] + classes(decisions[:decided], PAGE), case["truth"])
            before, after = sum(right[decided : decided + PAGE]) / PAGE, sum(reranked[decided:]) / PAGE
            gains[decided].append((before, after))
            show(f"{folder.name}, after {decided} decisions", next_50=before, reranked=after)
    for decided, pairs in gains.items():
        before, after = map(mean, zip(*pairs, strict=True))
        show(f"mean, after {decided} decisions", next_50=before, reranked=after)
    for (low, high), found in sorted(by_band.items(), reverse=True):
        show(
            f"confidence {low:.2f} to {min(high, 1):.2f}", rows=len(found), precision=sum(found) / len(found)
        )


if __name__ == "__main__":
    main()
