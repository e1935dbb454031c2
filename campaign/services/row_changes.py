"""Making and editing rows in a way that undo can take back: for an import, or a wrong rider."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from campaign.models import Action, Campaign, Listing, Named, Player, RowChange
from campaign.rules.names import folded
from campaign.rules.refusal import Question, Refusal
from campaign.rules.wording import counted
from campaign.services import reliance
from campaign.services.actions import Entry
from campaign.services.cast import Cast

INSTEAD = "Import a mended sheet instead, or edit or delete from the cast’s own pages."
# It changes with no action, so it is put back but never compared.
NOT_AN_EDIT = "signed_in"


def note_made(entry: Entry, rows: Iterable[Model], watching: Collection[str] = ()) -> None:
    """An edit to a field that is watched stands in the way of undoing."""
    RowChange.objects.bulk_create(
        RowChange(
            action=entry.action,
            model=row._meta.label,
            row_id=row.pk,
            after={field: getattr(row, field) for field in watching},
        )
        for row in rows
    )


def overwrite(entry: Entry, row: Model, values: Mapping[str, Any]) -> None:
    before = {field: getattr(row, field) for field in values}
    after = {field: value for field, value in values.items() if field != NOT_AN_EDIT}
    RowChange.objects.create(
        action=entry.action, model=row._meta.label, row_id=row.pk, before=before, after=after
    )
    type(row)._default_manager.filter(pk=row.pk).update(**values)


def put_back(mistake: Action) -> None:
    """For play, whose subjects have already shown that nothing has touched these rows since."""
    for change in RowChange.objects.filter(action=mistake).reverse():
        _row(change).update(**change.before or {})


class Reversal:
    """Putting back the rows that one action made or edited. Make it before its facts are gone."""

    def __init__(self, entry: Entry, mistake: Action) -> None:
        self.entry = entry
        self.mistake = mistake
        self.edits: list[RowChange] = []
        # By model, in the order that they were made.
        self.made: dict[type[Model], list[int]] = defaultdict(list)
        for change in RowChange.objects.filter(action=mistake):
            if change.before is None:
                self.made[apps.get_model(change.model)].append(change.row_id)
            if change.after:
                self.edits.append(change)
        self.clashes = _clashing_names(entry.campaign)

    def blocker(self) -> Action | None:
        """The latest action to rely on something that this one made, even by deleting it."""
        later = self.entry.campaign.actions.filter(pk__gt=self.mistake.pk)
        # Each import is worked out from what the one before it listed.
        if next_import := later.filter(pk__in=Listing.objects.values("action")).last():
            return next_import
        things = [
            thing
            for model, ids in self.made.items()
            if issubclass(model, Named)
            for thing in _even_if_deleted(model, ids)
        ]
        return reliance.last_to_rely_on(things, later)

    def carry_out(self) -> None:
        self._ask_about_cards()
        for change in reversed(self.edits):
            row = _row(change)
            if not row.filter(**change.after).exists():
                raise Refusal(
                    f"That cannot be undone, because {_owner(row)} has been edited since. {INSTEAD}"
                )
            if change.before:
                row.update(**change.before)
        for model, ids in reversed(self.made.items()):
            model._default_manager.filter(pk__in=ids).delete()
        if clashes := _clashing_names(self.entry.campaign) - self.clashes:
            raise Refusal(
                f"That cannot be undone, because there would be two called {min(clashes)}. "
                "Rename the other first."
            )

    def _ask_about_cards(self) -> None:
        seats = Player.objects.filter(pk__in=self.made.get(Player, []))
        if signed_in := seats.exclude(signed_in=None).count():
            sentence = f"That deletes {counted(signed_in, 'seat')} that a phone has signed in to."
        elif seats.exists() and self.entry.campaign.printed_address:
            sentence = "Any cards printed for the seats that it made will stop working."
        else:
            return
        self.entry.ask(Question(sentence, go_ahead="Undo it all the same"))


def _even_if_deleted(model: type[Any], ids: list[int]) -> list[Named]:
    found = model._default_manager.in_bulk(ids)
    return [found.get(pk) or model(pk=pk) for pk in ids]


def _row(change: RowChange) -> QuerySet[Any]:
    model: type[Model] = apps.get_model(change.model)
    return model._default_manager.filter(pk=change.row_id)


def _owner(rows: QuerySet[Any]) -> str:
    row = rows.first()
    return str(getattr(row, "player", row) or "something that it changed")


def _clashing_names(campaign: Campaign) -> set[str]:
    """Those that two Houses, regions or alliances share, or two seats in one House."""
    cast = Cast(campaign)
    bodies = [*cast.houses.values(), *cast.alliances.values(), *campaign.regions.all()]
    names: list[tuple[object, str]] = [(type(body), body.name) for body in bodies]
    names += [(seat.house, seat.name) for seat in cast.seats.values()]
    uses = Counter((among, folded(name)) for among, name in names)
    return {name for among, name in names if uses[among, folded(name)] > 1}
