"""Wagering from a rider's phone."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.forms.base import tokens, valid
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast
from campaign.services.standings import holdings
from campaign.services.today import Today
from campaign.views.access import Visit, for_player
from campaign.views.responses import address, done_quietly, go, page
from jousts.display.prospects import OwnProspects
from jousts.forms.bouts import OfferForm
from jousts.forms.challenges import AnswerForm, OwnChallengeForm, ProspectsForm
from jousts.models import Joust, Rulings
from jousts.rules import wager
from jousts.rules.backing import Backing
from jousts.rules.bout import Format
from jousts.rules.sides import Pair, Side
from jousts.rules.tilt.odds import Pairing
from jousts.services import challenges, odds, sheets
from jousts.services.round_jousts import RoundJousts
from jousts.services.stakes import Backers, bodies_to_ride_for
from jousts.views.finding import find_own_challenge
from jousts.views.tilt_odds import odds_panel

OPENING_OFFER = Tokens(1)


@for_player
def issue(request: Visit) -> HttpResponse:
    if request.method == "POST":
        said = valid(OwnChallengeForm(request.campaign, request.POST))
        challenges.issue(
            request.actor, request.player, said["challenged"], said["renown"], said["backing"]
        )
        return go(request, address(request.campaign, "ledger"))
    round_jousts, joust = _where(request)
    if joust is None:
        return page(request, "jousts/phone/challenge.html")
    seats = Cast(request.campaign).only(joust.jouster_ids)
    me = seats[request.player.pk]
    others = (seat for seat in seats.values() if seat != me)
    return page(
        request,
        "jousts/phone/challenge.html",
        joust=joust,
        opponents=[seat for seat in others if not round_jousts.bar_to_queueing(seat, joust.pk)],
        sheetless=round_jousts.sheetless,
        bodies=bodies_to_ride_for(me),
        prospects=_prospects(request, joust, Side.CHALLENGER, (OPENING_OFFER, OPENING_OFFER)),
    )


@for_player
def preview(request: Visit) -> HttpResponse:
    """The prospects of an offer that is still being typed."""
    form, template = ProspectsForm(request.GET), "jousts/phone/prospects.html"
    _, joust = _where(request)
    if joust is None or not form.is_valid():
        return page(request, template, problem="A stake is a whole number of tokens.")
    side, offer = form.cleaned_data["side"], tokens(form.cleaned_data)
    asked = offer if side is Side.CHALLENGER else Tokens(form.cleaned_data["asked"])
    try:
        wager.challenge(asked)
        wager.answer(asked, offer)
        prospects = _prospects(request, joust, side, (asked, offer), form.cleaned_data["backing"])
    except Refusal as refusal:
        return page(request, template, problem=refusal.sentence)
    return page(request, template, prospects=prospects)


@for_player
def show_odds(request: Visit, pk: int) -> HttpResponse:
    """Against another jouster at the same tilt."""
    opponent = get_object_or_404(request.campaign.players, pk=pk)
    _, joust = _where(request)
    if joust is None or joust.notice.format != Format.TILT or pk not in joust.jouster_ids:
        raise Http404
    seats = Cast(request.campaign).only([request.player.pk, pk])
    mine, theirs = sheets.of(seats[request.player.pk]), sheets.of(seats[opponent.pk])
    if mine is None or theirs is None:
        failure = "Control has yet to fill in both riders’ sheets."
        return page(request, "jousts/tilt/odds.html", failure=failure)
    pairing = Pairing((mine, theirs), Rulings.of(request.campaign).tilt_rules)
    return odds_panel(request, pairing, odds.for_phones)


@for_player
@require_POST
def answer(request: Visit, pk: int) -> HttpResponse:
    challenge, _ = find_own_challenge(request, pk)
    said = valid(AnswerForm(request.POST))
    challenges.answer(request.actor, challenge, tokens(said), said["backing"])
    return done_quietly()


@for_player
@require_POST
def raise_to(request: Visit, pk: int) -> HttpResponse:
    challenge, _ = find_own_challenge(request, pk)
    challenges.raise_to(request.actor, challenge, valid(OfferForm(request.POST))["renown"])
    return done_quietly()


@for_player
@require_POST
def ride(request: Visit, pk: int) -> HttpResponse:
    challenge, _ = find_own_challenge(request, pk)
    challenges.ride(request.actor, challenge, tokens(valid(OfferForm(request.POST))))
    return done_quietly()


@for_player
@require_POST
def decline(request: Visit, pk: int) -> HttpResponse:
    challenges.decline(request.actor, *find_own_challenge(request, pk))
    return done_quietly()


@for_player
@require_POST
def back_out(request: Visit, pk: int) -> HttpResponse:
    challenges.back_out(request.actor, *find_own_challenge(request, pk))
    return done_quietly()


def _where(request: Visit) -> tuple[RoundJousts, Joust | None]:
    """No joust until High Noon, since who else is there is secret (J8)."""
    today = Today.of(request.campaign)
    round_jousts = RoundJousts(today.round)
    return round_jousts, round_jousts.joust_of.get(
        request.player.pk
    ) if today.is_high_noon else None


def _prospects(
    request: Visit, joust: Joust, side: Side, stakes: Pair[Tokens], backing: Backing = Backing.SELF
) -> OwnProspects:
    campaign, player = request.campaign, request.player
    now = holdings(campaign, [player.purse_id])[player.purse_id].owned
    backer = Backers.of(Cast(campaign).only([player.pk])[player.pk], backing).body
    return OwnProspects.of(
        campaign, Rulings.of(campaign), joust.notice.format, side, stakes, now, backer
    )
