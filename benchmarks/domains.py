"""The OCALM paper's experiment: does each corpus pick its own ontology, and each ontology its corpus?

`--ocalm` adds the paper's method, whose first run trains on three large ontologies and takes long.
"""

import sys

from benchmarks.common import DATA, show
from ontogap.api.coverage import coverage
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

OWN = {
    "food-reviews": "foodon.owl.gz",
    "genetics": "go.obo.gz",
    "legal": "lkif/lkif-core.owl",
    "medical": "doid.obo.gz",
}
LARGE = "chebi-large.obo.gz"


def experiment(scoring: Scoring, ontologies: list[str]) -> None:
    cache = Run.start().cache
    results = {
        (ontology, corpus): coverage(
            DATA / "ontologies" / ontology, DATA / "corpora" / corpus, scoring=scoring, cache=cache
        ).ontologies[0]
        for ontology in ontologies
        for corpus in OWN
    }
    for figure in ("fit", "score") if scoring.method == "direct" else ("score",):
        table = {pair: getattr(result, figure) for pair, result in results.items()}
        for ontology in ontologies:
            show(
                f"{scoring.method} {figure} {ontology}", **{corpus: table[ontology, corpus] for corpus in OWN}
            )
        judge(f"{scoring.method} {figure}", table, list(OWN.values()))
        if LARGE in ontologies:
            judge(f"{scoring.method} {figure}, with chebi-large", table, ontologies)


def judge(name: str, table: dict[tuple[str, str], float], ontologies: list[str]) -> None:
    leads = []
    for corpus, own in OWN.items():
        leads.append(table[own, corpus] - max(table[other, corpus] for other in ontologies if other != own))
        leads.append(table[own, corpus] - max(table[own, other] for other in OWN if other != corpus))
    show(name, right=f"{sum(lead > 0 for lead in leads)}/{len(leads)}", least_lead=min(leads))


if __name__ == "__main__":
    experiment(Scoring(), [*OWN.values(), LARGE])
    if "--ocalm" in sys.argv:
        experiment(Scoring(method="ocalm"), list(OWN.values()))
