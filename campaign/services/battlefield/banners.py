from collections.abc import Sequence

from campaign.models import Banner, BannerWithdrawal, Loan, Player, StandDown
from campaign.rules.banners import Custody, against_entrusting
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed
from campaign.services.actions import Entry, action
from campaign.services.battlefield.state import Battlefield, Whereabouts
from campaign.services.cast import Seat


@action(Kind.BANNER)
def grant(entry: Entry, player: Player, name: str) -> None:
    seat = entry.seat(player)
    banner = entry.add(Banner, campaign=entry.campaign, granted_to=player, name=name)
    entry.is_about(banner)
    entry.changes(seat)
    entry.log(f"{seat} was granted the {banner}.")


@action(Kind.BANNER)
def withdraw(entry: Entry, banner: Banner) -> None:
    found = _uncommitted(entry, Battlefield(entry.cast, entry.today), banner)
    if banner.region_id:
        raise Refusal(
            "A region's banner goes with the region. Stand it down, or hand the region over.",
            clause="C2",
        )
    entry.add(BannerWithdrawal, banner=banner)
    entry.log(f"The {banner} was withdrawn from {found.owner}.")


@action(Kind.BANNER)
def stand_down(entry: Entry, banner: Banner, is_down: bool = True) -> None:
    round_ = entry.today.playing().round
    found = _uncommitted(entry, Battlefield(entry.cast, entry.today), banner)
    if found.is_stood_down is is_down:
        raise Refusal(f"The {banner} is already {'stood down' if is_down else 'raised'}.")
    entry.add(StandDown, round=round_, banner=banner, is_down=is_down)
    entry.log(f"The {banner} is {'stood down for this round' if is_down else 'raised again'}.")


@action(Kind.LOAN)
def entrust(
    entry: Entry, lender: Player, banners: Sequence[Banner], carrier: Player, custody: Custody
) -> None:
    """Lend banners to an ally, or leave them in anyone's care."""
    round_ = entry.today.playing().round
    if lender == carrier:
        raise Refusal("Banners go to somebody else.", clause="B3", field="carrier")
    if not banners:
        raise Refusal("Tick at least one banner.", field="banners")
    owner, receiver = entry.seats([lender, carrier])
    battlefield = Battlefield(entry.cast, entry.today)
    for banner in banners:
        found = _own(entry, battlefield, banner, owner)
        if found.custody is not Custody.KEPT:
            raise Refusal(f"The {banner} is with {found.carrier}. Recall it first.", clause="B5")
        if found.is_stood_down:
            raise Refusal(f"The {banner} is stood down this round.", clause="C2")
        entry.add(
            Loan, round=round_, banner=banner, lender=lender, carrier=carrier, custody=custody
        )
    lords = battlefield.lord(owner), battlefield.lord(receiver)
    entry.add_objections(
        *against_entrusting(*lords, custody, are_allied=owner.allied_with(receiver))
    )
    entry.changes(receiver)
    what = f"the {listed(banners)}"
    sentence = (
        f"{owner} lent {what} to {receiver}."
        if custody is Custody.LENT
        else f"{owner} left {what} in the care of {receiver}."
    )
    entry.log_secret_until_noon(
        sentence, to=[owner.pk, receiver.pk], cover="Banners were entrusted."
    )


@action(Kind.LOAN)
def recall(entry: Entry, lender: Player, banner: Banner) -> None:
    round_ = entry.today.playing().round
    found = _own(entry, Battlefield(entry.cast, entry.today), banner, entry.seat(lender))
    if found.custody is Custody.KEPT:
        raise Refusal(f"The {banner} is already with {found.owner}.", clause="B5")
    entry.add(
        Loan, round=round_, banner=banner, lender=lender, carrier=lender, custody=Custody.KEPT
    )
    entry.log_secret_until_noon(
        f"{found.owner} recalled the {banner} from {found.carrier}.",
        to=[found.owner.pk, found.carrier.pk],
        cover="A banner was recalled.",
    )


def find(entry: Entry, battlefield: Battlefield, banner: Banner) -> Whereabouts:
    if (found := battlefield.banners.get(banner.pk)) is None:
        raise Refusal(f"The {banner} is nobody's this round.", clause="C2")
    entry.changes(banner)
    entry.names(found.owner.pk, found.carrier.pk)
    return found


def _own(entry: Entry, battlefield: Battlefield, banner: Banner, owner: Seat) -> Whereabouts:
    # First, so that asking about another's banner tells a player nothing of where it is.
    if find(entry, battlefield, banner).owner != owner:
        raise Refusal(f"The {banner} is not {owner}'s, and cannot be passed on.", clause="B5")
    return _uncommitted(entry, battlefield, banner)


def _uncommitted(entry: Entry, battlefield: Battlefield, banner: Banner) -> Whereabouts:
    found = find(entry, battlefield, banner)
    if found.fight:
        # A player who has it in hand knows where they have committed it.
        if found.carrier != found.owner and not battlefield.is_known_to_the_hall(found):
            entry.guard_secret()
        raise Refusal(f"The {banner} is committed to {found.fight}.", clause="B5")
    entry.changes(found.owner, found.carrier)
    return found
