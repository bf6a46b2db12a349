"""What a player may say about how they count. It is light, since every command's flags use it."""

from typing import NamedTuple


class Method(NamedTuple):
    """What is None is chosen for them."""

    system: str | None = None
    ramp: tuple[int, ...] | None = None
    spread: int | None = None
    sit_out: int | None = None


class AtCount(NamedTuple):
    true_count: int
    method: Method
