"""Lists in warnings, kept short however many items there are."""

from collections.abc import Sequence


def listed(items: Sequence[str], shown: int = 5) -> str:
    more = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(items[:shown]) + more


def some(singular: str, plural: str, items: Sequence[str]) -> str:
    return f"{singular if len(items) == 1 else plural} {listed(items)}"
