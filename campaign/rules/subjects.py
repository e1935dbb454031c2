"""A subject is how the history names what an action changed or read, such as "bout:7"."""

SEPARATOR = ":"


def name(noun: str, pk: int) -> str:
    return f"{prefix(noun)}{pk}"


def prefix(noun: str) -> str:
    """What every subject of that noun begins with, for queries."""
    return f"{noun}{SEPARATOR}"


def noun_of(subject: str) -> str:
    return subject.partition(SEPARATOR)[0]


def id_of(subject: str) -> int:
    return int(subject.partition(SEPARATOR)[2])


def in_words(subject: str) -> str:
    return subject.replace(SEPARATOR, " ")
