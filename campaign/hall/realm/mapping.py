"""Arranging the map. It is set-up, so Start again keeps it, and it is mended by doing it again."""

from campaign.hall.realm.atlas import Atlas
from campaign.hall.realm.frame import Position
from campaign.hall.realm.pictures import Picture
from campaign.models import Border, MapPicture, Region
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted
from campaign.services.actions import Entry, action


@action(Kind.SETUP, undoable=False)
def place(entry: Entry, region: Region, position: Position) -> None:
    _pin(entry, region)
    across, down = position
    entry.campaign.regions.filter(pk=region.pk).update(across=across, down=down)
    entry.log_private(f"{region} was moved on the map.")


@action(Kind.SETUP, undoable=False)
def set_border(entry: Entry, region: Region, neighbour: Region, *, is_joined: bool) -> None:
    """It says which way it is to be, so that two who join the same pair do not part it."""
    if region == neighbour:
        raise Refusal(f"{region} cannot border itself. Choose another region.", field="neighbour")
    _pin(entry, region, neighbour)
    if (neighbour.pk in entry.cast.neighbours(region.pk)) == is_joined:
        stands = "already borders" if is_joined else "does not border"
        raise Refusal(f"Nothing was changed: {region} {stands} {neighbour}.")
    entry.add(Border, region=region, neighbour=neighbour, is_joined=is_joined)
    entry.log_private(f"{region} {'now' if is_joined else 'no longer'} borders {neighbour}.")


@action(Kind.SETUP, undoable=False)
def join_all_that_touch(entry: Entry) -> None:
    atlas = Atlas(entry.cast)
    if atlas.picture:
        raise Refusal("Tiltyard cannot tell which regions touch in your own picture.")
    if not (pairs := sorted(set(atlas.touching()) - set(atlas.borders))):
        raise Refusal("Nothing was changed: all the regions that touch have their borders.")
    _set_borders(entry, pairs, is_joined=True)
    entry.log_private(f"Regions that touch were joined, by {counted(len(pairs), 'new border')}.")


@action(Kind.SETUP, undoable=False)
def part_all(entry: Entry) -> None:
    if not (pairs := Atlas(entry.cast).borders):
        raise Refusal("Nothing was changed: the map has no borders.")
    _set_borders(entry, pairs, is_joined=False)
    entry.log_private("Every border was removed.")


@action(Kind.SETUP, undoable=False)
def lay_out_afresh(entry: Entry) -> None:
    entry.campaign.regions.update(across=None, down=None)
    entry.log_private("The map was laid out afresh.")


@action(Kind.SETUP, undoable=False)
def set_picture(entry: Entry, picture: Picture | None) -> None:
    MapPicture.objects.filter(campaign=entry.campaign).delete()
    if picture:
        MapPicture.objects.create(campaign=entry.campaign, **picture._asdict())
    entry.log_private("The map has a new picture." if picture else "The map’s picture was removed.")


def _set_borders(entry: Entry, pairs: list[tuple[int, int]], *, is_joined: bool) -> None:
    _pin(entry)
    Border.objects.bulk_create(
        Border(action=entry.action, region_id=one, neighbour_id=other, is_joined=is_joined)
        for one, other in pairs
    )


def _pin(entry: Entry, *concerned: Region) -> None:
    """Fix every region where it is shown, or each edit would lay the others out again."""
    atlas = Atlas(entry.cast)
    for region in concerned:
        if region.pk not in atlas.regions:
            raise Refusal(f"{region} is no longer on the map.")
    spots, loose = atlas.spots, [one for one in atlas.regions.values() if one.across is None]
    for region in loose:
        region.across, region.down = spots[region.pk].position
    Region.objects.bulk_update(loose, ["across", "down"], batch_size=200)
