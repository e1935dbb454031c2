"""Read-only JSON. It shows what the Herald may show, whoever asks."""

from dataclasses import asdict
from typing import Any

from django.http import JsonResponse
from django.views.decorators.http import require_safe

from campaign.hall.live.hub import hub
from campaign.hall.realm.atlas import Atlas
from campaign.models import Action, Battle
from campaign.rules.battles import Army
from campaign.services.battlefield.fights import Camp, Fight
from campaign.services.cast import Cast
from campaign.services.standings import Place
from campaign.views.access import Visit, for_anyone
from jousts.display.brackets import BracketDisplay, MatchDisplay
from jousts.models import Bout, Joust
from jousts.rules.bout import Format
from jousts.rules.sides import pair
from jousts.rules.tilt.passes import Pass
from jousts.services.cup_state import cups_of, finished_passes, forecast_of
from jousts.services.knockout_state import Draw, draws_at
from jousts.services.riders import npc, player_id
from jousts.services.tilt_state import judged_passes

Json = dict[str, Any]


@for_anyone
@require_safe
def standings(request: Visit) -> JsonResponse:
    if request.campaign.standings_hidden:
        return JsonResponse({"error": "Control has hidden the standings."}, status=403)
    state = hub.state(request.campaign)
    ranked = state.standings()
    return JsonResponse(
        {
            "round": state.today.number,
            "phase": state.today.time_of_day,
            "ended": state.today.ended,
            "houses": [_place(place) for place in ranked.houses],
            "alliances": [_place(place) for place in ranked.alliances],
            "players": [
                _place(p)
                | {"house": p.who.house.name, "alliance": getattr(p.who.alliance, "name", None)}
                for p in ranked.players
            ],
        }
    )


@for_anyone
@require_safe
def bouts(request: Visit) -> JsonResponse:
    found = Bout.objects.filter(round__campaign=request.campaign)
    if (number := request.GET.get("round")) is not None:
        if not (number.isdecimal() and len(number) < 6):
            return JsonResponse({"error": "round must be a whole number."}, status=400)
        found = found.filter(round__number=int(number))
    return JsonResponse({"bouts": [_bout(bout) for bout in found.whole()]})


@for_anyone
@require_safe
def jousts(request: Visit) -> JsonResponse:
    state = hub.state(request.campaign)
    secret_round = state.today.round if state.today.keeps_secrets else None
    found = Joust.objects.filter(campaign=request.campaign).announced().whole()
    draws, told = draws_at([joust.pk for joust in found], state.cast), []
    for joust in found:
        queue = [matchup.challenge.rider_ids for matchup in state.queue.at(joust.pk)]
        about = _joust(joust, joust.announcement.round == secret_round)
        told.append(about | {"queue": queue} | _knockout(joust, draws.get(joust.pk)))
    return JsonResponse({"jousts": told})


@for_anyone
@require_safe
def battles(request: Visit) -> JsonResponse:
    state = hub.state(request.campaign)
    found = Battle.objects.filter(round__campaign=request.campaign).standing().whole()
    if state.today.keeps_secrets:
        found = found.exclude(round=state.today.round)
    overrulings = (
        Action.objects.filter(campaign=request.campaign).standing().exclude(overrulings=[])
    )
    overruled = set(overrulings.values_list("round_number", "subjects__name"))
    fights = map(state.battlefield.fight_of, found)
    return JsonResponse({"battles": [_battle(fight, overruled) for fight in fights]})


@for_anyone
@require_safe
def regions(request: Visit) -> JsonResponse:
    cast = Cast(request.campaign)
    spots = Atlas(cast).spots
    told = [
        {
            "id": pk,
            "name": land.region.name,
            "home": cast.houses[land.region.home_id].name if land.region.home_id else None,
            "holder": land.holder_id,
            "borders": sorted(cast.neighbours(pk)),
            "position": spots[pk].position,
        }
        for pk, land in cast.lands.items()
        if not land.region.retired
    ]
    return JsonResponse({"regions": told})


def _battle(fight: Fight, overruled: set[tuple[int, str]]) -> Json:
    battle = fight.battle
    subjects = [battle.subject, *(row.banner.subject for row in battle.committed)]
    is_overruled = any((battle.round.number, subject) in overruled for subject in subjects)
    sides = fight.sides if battle.is_revealed else [Camp(army, [], []) for army in Army]
    return {
        "id": battle.pk,
        "number": battle.number,
        "round": battle.round.number,
        "region": fight.order.region.name,
        "house": fight.order.house.name,
        "revealed": battle.is_revealed,
        "overruled": battle.is_revealed and is_overruled,
        "victor": fight.victor,
        "sides": [
            {
                "players": [fighter.seat.pk for fighter in camp.fighters],
                "lords": [fighter.seat.pk for fighter in camp.fighters if fighter.bonus.points],
                "points": camp.points,
                "banners": [
                    {"id": row.banner_id, "owner": row.owner_id, "carrier": row.carrier_id}
                    for row in camp.banners
                ],
            }
            for camp in sides
        ],
    }


def _place(place: Place[Any]) -> Json:
    return {
        "id": place.who.pk,
        "name": place.who.name,
        "rank": place.rank,
        "standing": place.tokens.standing,
        **asdict(place.tokens),
    }


def _bout(bout: Bout) -> Json:
    npcs = {rider.side: rider.npc.name for rider in bout.riders.all() if rider.npc}
    return {
        "id": bout.pk,
        "number": bout.number,
        "round": bout.round.number,
        "joust": bout.joust_id,
        "format": bout.format,
        "riders": bout.rider_ids,
        "npcs": pair(npcs.get),
        "state": bout.state,
        "victor": bout.victor,
        "stakes": [asdict(stake.tokens) for stake in bout.staked] if bout.staked else None,
        "regions": [stake.region and stake.region.name for stake in bout.staked or ()] or None,
        "terms": bout.words,
        **_of_its_format(bout),
    }


def _of_its_format(bout: Bout) -> Json:
    match Format(bout.format):
        case Format.CUPS:
            return _cups(bout)
        case Format.TILT:
            return _tilt(bout)


def _cups(bout: Bout) -> Json:
    filling = next(iter(bout.fillings.all()), None)
    cups = cups_of(bout)
    told: Json = {
        "dice": filling.dice[0] if filling else None,
        "cups": cups.dice if cups else None,
        "scoring": bout.cup_rulings.scoring,
        "ties": bout.cup_rulings.ties,
        "passes": [asdict(finished) for finished in finished_passes(bout)],
    }
    if to_come := forecast_of(bout):
        win = [to_come.challenger_wins, 1 - to_come.challenger_wins]
        told["forecast"] = {"win": win, "passes": to_come.passes}
    return told


def _tilt(bout: Bout) -> Json:
    return {"dice": None, "scoring": None, "passes": [_tilt_pass(p) for p in judged_passes(bout)]}


def _tilt_pass(ridden: Pass) -> Json:
    assert ridden.verdict
    return {
        "number": ridden.number,
        "first": ridden.first,
        "line": ridden.verdict.line,
        "winner": ridden.verdict.victor,
        "claims": None,
        "showing": None,
        "runs": [
            {
                "manoeuvre": run.manoeuvre,
                "total": run.total,
                "degrees": run.degrees,
                "unhorsed": run.is_unhorsed,
                "health": run.health,
            }
            for run in ridden.runs
        ],
    }


def _joust(joust: Joust, replies_are_secret: bool) -> Json:
    return {
        "id": joust.pk,
        "round": joust.announcement.round.number,
        "venue": joust.notice.venue.name,
        "host": joust.notice.house.name,
        "format": joust.notice.format,
        "table": joust.notice.table,
        "jousters": sorted(joust.host_ids if replies_are_secret else joust.jouster_ids),
    }


def _knockout(joust: Joust, draw: Draw | None) -> Json:
    if draw is None:
        return {"champion": None, "bracket": None}
    stages = BracketDisplay.of(joust, draw).stages
    return {
        "champion": player_id(draw.champion) if draw.champion else None,
        "bracket": [[_match(match) for match in stage.matches] for stage in stages],
    }


def _match(match: MatchDisplay) -> Json:
    riders = [side.rider for side in match.sides]
    return {
        "riders": [player_id(rider) if rider else None for rider in riders],
        "npcs": [rider.name if rider and npc(rider) else None for rider in riders],
        "bout": match.bout_id,
        "victor": match.victor,
    }
