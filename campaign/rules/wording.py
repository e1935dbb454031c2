from collections.abc import Iterable


def listed(things: Iterable[object]) -> str:
    """As said aloud: "Maud", "Maud and Piers", "Maud, Piers and Yelena"."""
    *first, last = [str(thing) for thing in things] or ["nobody"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def table_name(label: str) -> str:
    """A bare "3" or "B2" needs the word. "Table 3" and "By the stage" are said as they are."""
    is_bare = 0 < len(label) <= 2 or label.isdecimal()
    return f"Table {label}" if is_bare else label


def table_line(label: str) -> str:
    """For where nothing else says that it is a table."""
    name = table_name(label)
    return name if not name or "table" in name.casefold().split() else f"Table: {name}"


def ordinal(number: int) -> str:
    words = "first second third fourth fifth sixth seventh eighth ninth tenth"
    return dict(enumerate(words.split(), 1)).get(number, f"number {number}")
