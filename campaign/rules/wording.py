from collections.abc import Iterable


def listed(things: Iterable[object]) -> str:
    """As said aloud: "Maud", "Maud and Piers", "Maud, Piers and Yelena"."""
    *first, last = [str(thing) for thing in things] or ["nobody"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
