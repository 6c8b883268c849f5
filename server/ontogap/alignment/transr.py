"""TransR embeddings of two graphs, trained together with a linear map from the first to the second."""

import numpy as np

from ontogap.alignment.arrays import Positions
from ontogap.alignment.candidates import Link
from ontogap.alignment.sides import Side
from ontogap.matching.ocalm.walks import project
from ontogap.matching.table import Vectors, unit
from ontogap.run import Run

_DIMENSIONS = 64
_MARGIN = 1.0
_RATE = 0.05
_PULL = 0.5
_RIDGE = 0.1


class Space:
    """One graph. An edge (h, r, t) is plausible when h·M(r) + r is near t·M(r)."""

    def __init__(self, side: Side, chance: np.random.Generator) -> None:
        self._chance = chance
        nodes, edges = dict(side.position), dict[str, list[list[int]]]()
        for source, links in project(side.ontology).items():
            for predicate, target in links:
                ends = [nodes.setdefault(node, len(nodes)) for node in (source, target)]
                edges.setdefault(predicate, []).append(ends)
        self._edges = [np.array(ends).T for ends in edges.values()]
        self.entities = unit(chance.standard_normal((len(nodes), _DIMENSIONS), np.float32))
        self._relations = np.zeros((len(edges), _DIMENSIONS), np.float32)
        self._matrices = np.tile(np.eye(_DIMENSIONS, dtype=np.float32), (len(edges), 1, 1))

    def train(self) -> None:
        """One pass of the margin loss over all edges, each against one with a random tail."""
        entities = self.entities
        for (heads, tails), relation, matrix in zip(
            self._edges, self._relations, self._matrices, strict=True
        ):
            others = self._chance.integers(len(entities), size=len(tails))
            to_true, to_false = entities[heads] - entities[tails], entities[heads] - entities[others]
            true, false = to_true @ matrix + relation, to_false @ matrix + relation
            active = (_MARGIN + (true**2).sum(axis=1) > (false**2).sum(axis=1))[:, None]
            true, false = true * active, false * active
            for rows, slope in ((heads, true - false), (tails, -true), (others, false)):
                np.subtract.at(entities, rows, _RATE * slope @ matrix.T)
            relation -= _RATE * (true - false).mean(axis=0)
            matrix -= _RATE * (to_true.T @ true - to_false.T @ false) / len(heads)
        self.entities = unit(entities)


class Embedding:
    def __init__(self, first: Side, second: Side) -> None:
        chance = np.random.default_rng(0)
        self._first, self._second = Space(first, chance), Space(second, chance)
        self._map: Vectors = np.eye(_DIMENSIONS, dtype=np.float32)

    def train(self, seeds: list[Link], negatives: list[Link], epochs: int, run: Run) -> None:
        """The map and the embeddings are fitted in turn: seeds are drawn together, negatives pushed apart."""
        identity = np.eye(_DIMENSIONS, dtype=np.float32)
        for _ in run.track(range(epochs), "Embedding the graphs", epochs):
            self._first.train()
            self._second.train()
            ours, theirs = self._first.entities, self._second.entities
            for links, pull in ((seeds, _PULL), (negatives, -_RATE)):
                a, b = np.array(links, np.intp).reshape(-1, 2).T
                apart = pull * (ours[a] @ self._map - theirs[b])
                ours[a] -= apart @ self._map.T
                theirs[b] += apart
            a, b = np.array(seeds, np.intp).reshape(-1, 2).T
            prior = _RIDGE * identity
            fitted = np.linalg.solve(ours[a].T @ ours[a] + prior, ours[a].T @ theirs[b] + prior)
            self._map = fitted.astype(np.float32)

    def cosines(self, ends: Positions) -> Vectors:
        mapped, theirs = unit(self._first.entities @ self._map), unit(self._second.entities)
        cosines: Vectors = np.einsum("ij,ij->i", mapped[ends[0]], theirs[ends[1]])
        return cosines
