"""Results in memory: the latest of each kind whatever its size, and as many earlier ones as fit a budget."""

import gc
import sys
import threading
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

T = TypeVar("T")

EARLIER_BYTES = 600 * 10**6
_EARLIER_VALUES = 500
_SAMPLE = 12
_DEPTH = 12


class _Earlier(NamedTuple):
    value: Any
    size: int
    """Without the other held values that it refers to, as an index does to its ontology."""
    refers_to: set[int]


class Memory:
    def __init__(self) -> None:
        self._latest: dict[str, tuple[str, Any]] = {}
        self._earlier: dict[tuple[str, str], _Earlier] = {}
        """The least recently used is first."""
        self._turns: WeakValueDictionary[tuple[str, str], threading.RLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def hold(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """Threads that want one key take turns. The second finds it, or computes it if the first failed."""
        with self._lock:
            turn = self._turns.setdefault((kind, key), threading.RLock())
        with turn:
            with self._lock:
                if earlier := self._earlier.pop((kind, key), None):
                    self._replace_latest(kind, (key, earlier.value))
                if kind in self._latest and self._latest[kind][0] == key:
                    return cast(T, self._latest[kind][1])
                self._replace_latest(kind, None)  # Now, so that two very large values never meet here.
            value = compute()
            with self._lock:
                self._replace_latest(kind, (key, value))
            return value

    def _replace_latest(self, kind: str, new: tuple[str, Any] | None) -> None:
        old = self._latest.pop(kind, None)
        if new:
            self._latest[kind] = new
        if old:
            key, value = old
            held = {id(v) for _, v in self._latest.values()} | {id(e.value) for e in self._earlier.values()}
            size, refers_to = rough_size(value, held - {id(value)})
            self._earlier[kind, key] = _Earlier(value, size, refers_to)
            if size > EARLIER_BYTES:
                self._drop((kind, key))
            while len(self._earlier) > _EARLIER_VALUES or self._earlier_bytes() > EARLIER_BYTES:
                self._drop(next(iter(self._earlier)))

    def _earlier_bytes(self) -> int:
        return sum(earlier.size for earlier in self._earlier.values())

    def _drop(self, name: tuple[str, str]) -> None:
        """With whatever would keep it alive."""
        if dropped := self._earlier.pop(name, None):
            for other in [n for n, each in self._earlier.items() if id(dropped.value) in each.refers_to]:
                self._drop(other)


def rough_size(value: object, others: set[int]) -> tuple[int, set[int]]:
    """The bytes that `value` keeps alive, estimated from a sample of each large container.

    `others` are the IDs of objects that do not count. Those that it refers to are returned too.
    """
    seen: set[int] = set()

    def of_one(item: object, depth: int) -> int:
        if id(item) in seen or depth > _DEPTH or isinstance(item, type | ModuleType | FunctionType | Memory):
            return 0
        seen.add(id(item))
        if id(item) in others:
            return 0
        if isinstance(item, dict):
            return sys.getsizeof(item) + of_all([*item], depth + 1) + of_all([*item.values()], depth + 1)
        array_bytes = cast(Any, item).nbytes if hasattr(type(item), "__array_interface__") else 0
        return max(sys.getsizeof(item), int(array_bytes)) + of_all(gc.get_referents(item), depth + 1)

    def of_all(items: list[Any], depth: int) -> int:
        if len(items) <= 2 * _SAMPLE:
            return sum(of_one(item, depth) for item in items)
        sample = items[:: len(items) // (2 * _SAMPLE)]
        # What the items share is met in the first half of the sample, so only the second half is scaled up.
        first, second = (sum(of_one(item, depth) for item in sample[half::2]) for half in (0, 1))
        return first + second * (len(items) - len(sample[::2])) // len(sample[1::2])

    return of_one(value, 0), seen & others
