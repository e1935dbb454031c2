"""Queries that Django turns into SQL once, and not at every tap.

Building a query takes Django several times as long as running it, and a tap makes dozens. These are
still written with the ORM. Only their SQL is kept, and never a row, so nothing here can be stale.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, F, ForeignObjectRel, Model, QuerySet
from django.db.models.expressions import RawSQL

P = ParamSpec("P")
Row = TypeVar("Row")
M = TypeVar("M", bound=Model)
Paths = tuple[str, ...]

# A list of three ids needs other SQL than a list of four.
SHAPES_KEPT = 32
LARGEST_INTEGER = BigIntegerField.MAX_BIGINT


class Placeholder(NamedTuple):
    """Stands among a query's parameters for one item of one argument."""

    argument: int
    item: int


class Prepared(Generic[P, Row]):
    """Decorates a function that returns a queryset. Calling it then gives the rows.

    Each argument is an integer, a string, or a collection of them for `__in`. The function is
    given placeholders, so all that it may do with an argument is to filter by it.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., QuerySet[Any, Row]] = build
        self._compiled = lru_cache(SHAPES_KEPT)(self._compile)

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> list[Row]:
        values = [_items(argument) for argument in arguments]
        if not all(values):
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        queryset, compiler, sql, params = self._compiled(connection.vendor, *map(len, values))
        filled = [values[p.argument][p.item] if isinstance(p, Placeholder) else p for p in params]
        # Copies, since other threads may be running the same query on their own connections.
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection = connection
        compiler.as_sql = lambda: (sql, filled)
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    def first(self, *arguments: P.args, **named: P.kwargs) -> Row | None:
        return next(iter(self(*arguments, **named)), None)

    def _compile(self, vendor: str, *lengths: int) -> tuple[Any, Any, str, Sequence[Any]]:
        """`vendor` only keys the cache."""
        arguments = [
            RawSQL(", ".join(["%s"] * length), [Placeholder(nth, item) for item in range(length)])
            for nth, length in enumerate(lengths)
        ]
        queryset = self._build(*arguments)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([one[0] for one in compiler.select or ()])
        compiler.get_converters = lambda expressions: converters
        return queryset, compiler, sql, params


class PreparedQuerySet(QuerySet[M]):
    """Its `prefetch_related` uses prepared queries, and takes only names as lookups."""

    def _prefetch_related_objects(self) -> None:
        prefetch(self._result_cache or [], *self._prefetch_related_lookups)  # type: ignore[attr-defined]
        self._prefetch_done = True


def prefetch(owners: Sequence[Model], *lookups: str) -> None:
    """As `prefetch_related_objects`, except that in "riders__npc" the NPC is joined to its rider.

    A lookup may begin with a relation to one row only if that has been joined already.
    """
    if not owners:
        return
    for relation, joined, further in _plan(type(owners[0]), lookups):
        if _is_to_one(relation):
            rows = [row for owner in owners if (row := getattr(owner, relation.name, None))]
        else:
            rows = _fetch(owners, relation, joined)
        prefetch(rows, *further)


def rows_of(owner: Model, relation: str) -> list[Any]:
    """As `owner.relation.all()`, but with no manager made if they have been prefetched."""
    fetched = vars(owner).get("_prefetched_objects_cache", {}).get(relation)
    return list(getattr(owner, relation).all() if fetched is None else fetched)


@cache
def _plan(model: type[Model], lookups: Paths) -> list[tuple[Any, Paths, Paths]]:
    """Each relation that is named first, with what to join to its rows, and what to fetch next."""
    onward = defaultdict(list)
    for lookup in lookups:
        name, _, rest = lookup.partition("__")
        onward[model._meta.get_field(name)].extend([rest] if rest else [])
    plan = []
    for relation, paths in onward.items():
        joined = tuple(path for path in paths if _leads_to_one(relation.related_model, path))
        plan.append((relation, joined, tuple(path for path in paths if path not in joined)))
    return plan


def _leads_to_one(model: Any, path: str) -> bool:
    name, _, rest = path.partition("__")
    relation = model._meta.get_field(name)
    return _is_to_one(relation) and (not rest or _leads_to_one(relation.related_model, rest))


def _is_to_one(relation: Any) -> bool:
    return bool(relation.many_to_one or relation.one_to_one)


def _fetch(owners: Sequence[Model], relation: Any, joined: Paths) -> list[Any]:
    by_pk, found = {owner.pk: owner for owner in owners}, defaultdict(list)
    rows = _related_rows(relation, joined)(by_pk)
    for row in rows:
        found[row.prefetched_for].append(row)
        if relation.one_to_many:
            relation.field.set_cached_value(row, by_pk[row.prefetched_for])
    for owner in owners:
        _attach(owner, relation.name, found[owner.pk])
    return rows


@cache
def _related_rows(relation: Any, joined: Paths) -> Prepared[[Collection[int]], Any]:
    is_reverse = isinstance(relation, ForeignObjectRel)
    owner = relation.field.name if is_reverse else relation.related_query_name()
    rows = relation.related_model._default_manager.all()
    rows = rows.select_related(*joined) if joined else rows
    return Prepared(
        lambda ids: rows.filter(**{f"{owner}__in": ids}).annotate(prefetched_for=F(owner))
    )


def _attach(owner: Model, name: str, rows: list[Any]) -> None:
    """Where Django's own prefetching puts them, so that `owner.name.all()` gives these."""
    queryset = getattr(owner, name).get_queryset()
    queryset._result_cache, queryset._prefetch_done = rows, True
    vars(owner).setdefault("_prefetched_objects_cache", {})[name] = queryset


def _items(argument: Any) -> list[int | str]:
    """Less any number too large for a column, which no row can match and SQLite cannot be sent."""
    items = [argument] if isinstance(argument, int | str) else argument
    return [one for one in items if not isinstance(one, int) or abs(one) <= LARGEST_INTEGER]
