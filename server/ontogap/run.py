"""What every step of one job shares: the cache, where progress is reported, and where texts are parsed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from ontogap.cache import Cache, cache_folder

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with a stage's title, the steps done and the steps in all. It cancels the job by raising."""


def _silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""


@dataclass(frozen=True)
class Run:
    cache: Cache
    progress: Progress = _silent
    scheduler: str | None = None
    """The address of the Dask cluster for the corpus work. Without one, this machine does it."""

    @classmethod
    def start(
        cls, cache: bool | Cache = True, progress: Progress | None = None, scheduler: str | None = None
    ) -> "Run":
        """A run with the user's cache (True), with none (False), or with one that several runs share."""
        if isinstance(cache, bool):
            cache = Cache(cache_folder() if cache else None)
        return cls(cache, progress or _silent, scheduler)

    def track(self, items: Iterable[T], stage: str, total: int) -> Iterator[T]:
        """`items`, with progress reported as each is finished. Keep steps coarse: documents or blocks."""
        if total:
            self.progress(stage, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            self.progress(stage, done, total)
