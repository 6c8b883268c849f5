"""Results in memory: the latest of each kind whatever its size, and as many earlier ones as fit a budget."""

import gc
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

T = TypeVar("T")

EARLIER_BYTES = 400 * 10**6
_ENTRY_BYTES = 1000
_SAMPLE = 24
_DEPTH = 12


class Memory:
    def __init__(self) -> None:
        self._latest: dict[str, tuple[str, Any]] = {}
        self._earlier: OrderedDict[tuple[str, str], tuple[Any, int]] = OrderedDict()
        self._earlier_bytes = 0
        self._turns: WeakValueDictionary[tuple[str, str], threading.RLock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def hold(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """Threads that want one key take turns. The second finds it, or computes it if the first failed."""
        with self._lock:
            turn = self._turns.setdefault((kind, key), threading.RLock())
        with turn:
            with self._lock:
                if (kind, key) in self._earlier:
                    value, size = self._earlier.pop((kind, key))
                    self._earlier_bytes -= size
                    self._retire(kind)
                    self._latest[kind] = key, value
                if kind in self._latest and self._latest[kind][0] == key:
                    return cast(T, self._latest[kind][1])
                self._retire(kind)  # First, so that two very large values are never here together.
            computed = compute()
            with self._lock:
                self._retire(kind)
                self._latest[kind] = key, computed
            return computed

    def _retire(self, kind: str) -> None:
        if kind not in self._latest:
            return
        key, value = self._latest.pop(kind)
        if (size := _ENTRY_BYTES + rough_size(value)) <= EARLIER_BYTES:
            self._earlier[kind, key] = value, size
            self._earlier_bytes += size
            while self._earlier_bytes > EARLIER_BYTES:
                self._earlier_bytes -= self._earlier.popitem(last=False)[1][1]


def rough_size(value: object) -> int:
    """The bytes that `value` keeps alive, estimated from a sample of each large container."""
    seen: set[int] = set()

    def of_one(item: object, depth: int) -> int:
        if id(item) in seen or depth > _DEPTH or isinstance(item, type | ModuleType | FunctionType | Memory):
            return 0
        seen.add(id(item))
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

    return of_one(value, 0)
