"""Lists in warnings, kept short however many items there are."""

from collections.abc import Sequence

_SHOWN = 5


def listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return ", ".join(items[:_SHOWN]) + more


def some(singular: str, plural: str, items: Sequence[str]) -> str:
    return f"{singular if len(items) == 1 else plural} {listed(items)}"
