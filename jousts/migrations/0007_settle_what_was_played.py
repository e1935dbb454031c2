"""Every stored result becomes a settlement, with its payouts and titles.

Payouts are added up from the ledger, so no purse can change. Titles are those that each result
should have given. Where they would give a region or a banner to someone who does not have it now,
a hand-over is added, which keeps it where it is and which Control can put right.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q
from django.utils import timezone

PRIZE = "The champion’s prize"
KEPT = "as it stood before the upgrade"
# By purse, and then "renown" or "infamy". Counter's update and subtract keep what is below 0.
Changes = Counter[tuple[int, str]]
# Who holds each region. All are ids.
Holders = dict[int, int | None]


def settle_everything(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(schema_editor.connection.alias).order_by("pk")

    for campaign in rows("campaign.Campaign"):
        Conversion(rows, campaign).run()
    old_kinds = ["battle_correction", "token_correction"]
    rows("campaign.Action").filter(kind__in=old_kinds).update(kind="correction")


def less(changes: Changes, taken: Changes) -> Changes:
    left = changes.copy()
    left.subtract(taken)
    return left


class Conversion:
    """One campaign's actions, in the order that they were recorded."""

    def __init__(self, rows: Any, campaign: Any) -> None:
        self.rows, self.campaign = rows, campaign
        self.rounds = list(rows("campaign.Round").filter(campaign=campaign))
        self.old_titles = list(self.facts("campaign.Title").select_related("action"))
        # By subject: the settlement that stands, its titles, and all that its lines have moved.
        self.standing: dict[str, Any] = {}
        self.titles: dict[str, Holders] = {}
        self.moved: dict[str, Changes] = defaultdict(Counter)
        # By joust, and then by the bout or walkover that won it.
        self.prizes: dict[int, dict[str, Changes]] = defaultdict(dict)
        # By battle: the holder that its verdict last named.
        self.named: dict[int, int | None] = {}
        self.first_duel = self.merge_duels_that_were_taken_back()

    def facts(self, label: str) -> Any:
        return self.rows(label).filter(action__campaign=self.campaign)

    def by_action(self, label: str, **which: Any) -> dict[int, Any]:
        return {row.action_id: row for row in self.facts(label).filter(**which)}

    def run(self) -> None:
        self.facts("campaign.Annulment").delete()
        self.facts("campaign.Title").delete()
        results, outcomes = self.by_action("jousts.Result"), self.by_action("jousts.DuelOutcome")
        verdicts = self.by_action("campaign.Verdict")
        corrections = self.by_action("campaign.VerdictCorrection")
        voids = self.by_action("campaign.OrderWithdrawal", battle__verdict__isnull=False)
        walkovers = self.by_action("jousts.ChallengeEnding", fate="walkover")
        gifts = self.by_action("campaign.Gift")
        lines, given = defaultdict(list), defaultdict(list)
        for line in self.facts("campaign.LedgerLine").select_related("source", "target"):
            lines[line.action_id].append(line)
        for title in self.old_titles:
            given[title.action_id].append(title)

        actions = self.rows("campaign.Action").filter(campaign=self.campaign)
        for action in actions.filter(undoes=None, undone_by=None):
            pk = action.pk
            self.action, self.lines, self.given = action, lines[pk], given[pk]
            if pk in results:
                self.bout(results[pk])
                # Making a demurral void also dropped its duel. The lines were the bout's.
                self.lines = []
            if pk in outcomes:
                self.duel(outcomes[pk])
            elif pk in verdicts or pk in corrections:
                self.battle(verdicts.get(pk), corrections.get(pk))
            elif pk in voids:
                self.void(f"battle:{voids[pk].battle_id}", voids[pk].battle)
                voids[pk].delete()
            elif pk in walkovers:
                self.walkover(walkovers[pk])
            elif pk not in results:
                self.anything_else(gifts.get(pk))
        self.rows("jousts.DuelOutcome").filter(duel__in=self.first_duel).delete()
        self.rows("jousts.Duel").filter(pk__in=self.first_duel).delete()
        self.keep_holders_and_banners()

    def anything_else(self, gift: Any) -> None:
        action, own = self.action, f"action:{self.action.pk}"
        noun, _, number = action.about.partition(":")
        titles = {title.region_id: title.holder_id for title in self.given}
        if action.kind == "token_correction":
            self.void(action.about)
        elif action.kind == "correction" and noun == "duel":
            duel = self.rows("jousts.Duel").get(pk=self.first_duel.get(int(number), number))
            self.void(f"duel:{duel.pk}", duel)
        elif action.kind == "correction" and noun == "challenge":
            challenge = self.rows("jousts.Challenge").get(pk=number)
            self.void(action.about, challenge)
            self.prize(challenge.joust, action.about, Counter())
        elif action.kind in ("award", "gift"):
            words = gift.words if gift else self.lines[0].reason
            self.settle(action.kind, own, self.net(self.lines), words=words)
        elif action.kind == "land":
            banners = self.given[0].moves_banner
            self.settle("hand_over", own, Counter(), titles=titles, moves_banner=banners)
        elif titles or any(self.net(self.lines).values()):
            self.settle("setup", "", self.net(self.lines), titles=titles, moves_banner=True)

    def bout(self, result: Any) -> None:
        bout, subject = result.bout, f"bout:{result.bout_id}"
        prize = self.net([line for line in self.lines if line.reason == PRIZE])
        self.moved[subject].update(self.net(self.lines))
        self.settle(
            "bout",
            subject,
            less(self.moved[subject], prize),
            of=bout,
            round_number=bout.round.number,
            titles=self.land_won(result),
            state=result.state,
            side=result.side,
        )
        if bout.joust:
            self.prize(bout.joust, subject, prize)

    def land_won(self, result: Any) -> Holders:
        if result.state != "won":
            return {}
        bout, loser_side = result.bout, 1 - result.side
        stake = bout.stakes.filter(side=loser_side, action__lte=self.action).order_by("pk").last()
        if stake is None or stake.region_id is None:
            return {}
        riders = dict(bout.riders.values_list("side", "player"))
        title = {stake.region_id: riders[result.side]}
        was_given = any((one.region_id, one.holder_id) in title.items() for one in self.given)
        if was_given or self.titles.get(f"bout:{bout.pk}") == title:
            return title
        if self.action.kind != "correction":
            # It dropped out of the stake.
            return {}
        # A correction left alone a region that had moved since. It is won if it was the loser's.
        first = self.rows("jousts.Result").filter(bout=bout).first().action_id
        following = self.rounds[bout.round.number : bout.round.number + 1]
        then = min([first, *(round_.action_id for round_ in following)])
        return title if self.held_before(stake.region_id, then) == riders[loser_side] else {}

    def battle(self, verdict: Any, correction: Any) -> None:
        verdict = verdict or correction.verdict
        battle, subject = verdict.battle, f"battle:{verdict.battle_id}"
        region = battle.orders.order_by("pk").last().region_id
        if correction is None:
            titles = {title.region_id: title.holder_id for title in self.given}
            self.named[battle.pk] = self.held_before(region, self.action.pk + 1)
        elif correction.holder_id == self.named[battle.pk]:
            titles = self.titles[subject]
        else:
            stays = correction.holder_id == self.held_before(region, verdict.action_id)
            titles = {} if stays else {region: correction.holder_id}
            self.named[battle.pk] = correction.holder_id
        self.moved[subject].update(self.net(self.lines))
        self.settle(
            "battle",
            subject,
            self.moved[subject],
            of=battle,
            round_number=battle.round.number,
            titles=titles,
            state="won",
            side=(correction or verdict).victor,
        )

    def merge_duels_that_were_taken_back(self) -> dict[int, int]:
        """Taking back a result used to call the duel afresh. By each such copy, the first duel."""
        first: dict[int, int] = {}
        for copy in self.facts("jousts.Duel").filter(action__kind="correction"):
            earlier = int(copy.action.about.partition(":")[2])
            first[copy.pk] = first.get(earlier, earlier)
        return first

    def duel(self, outcome: Any) -> None:
        duel = self.rows("jousts.Duel").get(
            pk=self.first_duel.get(outcome.duel_id, outcome.duel_id)
        )
        side = {"fought": int(outcome.winner_id == duel.called_id), "refused": 0}.get(outcome.state)
        self.settle(
            "duel",
            f"duel:{duel.pk}",
            self.net(self.lines),
            of=duel,
            is_afresh=True,
            state=outcome.state,
            side=side,
        )

    def walkover(self, ending: Any) -> None:
        challenge, subject = ending.challenge, f"challenge:{ending.challenge_id}"
        self.settle("walkover", subject, Counter(), of=challenge, state="won", side=1 - ending.side)
        self.prize(challenge.joust, subject, self.net(self.lines))
        ending.side = None
        ending.save(update_fields=["side"])

    def prize(self, joust: Any, won_by: str, paid: Changes) -> None:
        if self.prizes[joust.pk].get(won_by, Counter()) == paid:
            return
        self.prizes[joust.pk][won_by] = paid
        due: Changes = Counter()
        for each in self.prizes[joust.pk].values():
            due.update(each)
        state, number = "" if any(due.values()) else "void", joust.announcement.round.number
        self.settle("prize", f"prize:{joust.pk}", due, round_number=number, state=state)

    def void(self, subject: str, of: Any = None) -> None:
        self.settle(self.standing[subject].cause, subject, Counter(), of=of, state="void")

    def settle(
        self,
        cause: str,
        subject: str,
        payouts: Changes,
        *,
        of: Any = None,
        round_number: int | None = None,
        is_afresh: bool = False,
        titles: Holders | None = None,
        moves_banner: bool = False,
        **outcome: Any,
    ) -> None:
        action, replaces = self.action, self.standing.get(subject) if subject else None
        when = {"round_number": round_number or self.round_of(action), "place": action.revision}
        if replaces and not is_afresh:
            when = {"round_number": replaces.round_number, "place": replaces.place}
        made = self.rows("campaign.Settlement").create(
            action=action,
            campaign=self.campaign,
            cause=cause,
            about=subject,
            replaces=replaces,
            **when,
            **outcome,
        )
        self.standing[subject], self.titles[subject] = made, titles or {}
        own = {"action": action, "settlement": made}
        for purse in sorted({purse for (purse, _), count in payouts.items() if count}):
            tokens = {token: payouts[purse, token] for token in ("renown", "infamy")}
            self.rows("campaign.Payout").create(purse_id=purse, **tokens, **own)
        for region, holder in (titles or {}).items():
            self.rows("campaign.Title").create(
                region_id=region, holder_id=holder, moves_banner=moves_banner, **own
            )
        if of:
            of.results.add(made)
        # So that undoing and the Chronicle's caches treat it as they would a new one.
        if subject:
            action.subjects.update_or_create(name=subject, defaults={"changed": True})
        if made.round_number < self.round_of(action):
            action.subjects.get_or_create(name="past")

    def net(self, lines: list[Any]) -> Changes:
        """Tokens in escrow are still their owner's."""
        changes: Changes = Counter()
        for line in lines:
            for token in ("renown", "infamy"):
                changes[line.source.escrow_for_id or line.source_id, token] -= getattr(line, token)
                changes[line.target.escrow_for_id or line.target_id, token] += getattr(line, token)
        return changes

    def round_of(self, action: Any) -> int:
        """Its own number is too high if it was set-up, done after a Dawn that was then undone."""
        begun = bisect_right([round_.action_id for round_ in self.rounds], action.pk)
        return int(min(action.round_number, begun))

    def held_before(self, region: int, action_id: int) -> int | None:
        earlier = [t for t in self.old_titles if t.region_id == region and t.action_id < action_id]
        return earlier[-1].holder_id if earlier else None

    def keep_holders_and_banners(self) -> None:
        dawn = self.rounds[-1].action_id if self.rounds else None
        holders = {title.region_id: title.holder_id for title in self.old_titles}
        banners = {
            title.region_id: title.holder_id
            for title in self.old_titles
            if not dawn
            or title.action_id < dawn
            or title.action.kind == "setup"
            or title.moves_banner
        }
        retired = set(self.campaign.players.filter(retired=True).values_list("pk", flat=True))

        def differ(one: int | None, other: int | None) -> bool:
            return (None if one in retired else one) != (None if other in retired else other)

        derived = self.derived(Q())
        for region in self.campaign.regions.order_by("pk"):
            if differ(holder := holders.get(region.pk), derived.get(region.pk)):
                self.record("land", f"{region.name} stays with {self.name(holder)}", region)
                self.settle(
                    "hand_over",
                    f"action:{self.action.pk}",
                    Counter(),
                    titles={region.pk: holder},
                    moves_banner=banners.get(region.pk) == holder,
                    words=KEPT,
                )
        derived = self.derived(
            Q(settlement__round_number__lt=len(self.rounds)) | Q(moves_banner=True)
        )
        for banner in self.campaign.banners.filter(region__retired=False) if self.rounds else ():
            if differ(keeper := banners.get(banner.region_id), derived.get(banner.region_id)):
                stays = f"For this round, the {banner.region.name} banner stays with"
                self.record("banner", f"{stays} {self.name(keeper)}", banner)
                self.rows("campaign.BannerStay").create(
                    action=self.action, round=self.rounds[-1], banner=banner, keeper_id=keeper
                )

    def derived(self, which: Q) -> Holders:
        standing = self.facts("campaign.Title").filter(which, settlement__replaced_by=None)
        in_order = standing.order_by("settlement__round_number", "settlement__place")
        return dict(in_order.values_list("region", "holder"))

    def name(self, player_id: int | None) -> str:
        return str(self.campaign.players.get(pk=player_id).name) if player_id else "nobody"

    def record(self, kind: str, sentence: str, about: Any) -> None:
        """A line of history of the upgrade's own."""
        self.campaign.revision += 1
        self.campaign.save(update_fields=["revision"])
        phase = self.facts("campaign.Phase").last()
        self.action = self.rows("campaign.Action").create(
            campaign=self.campaign,
            revision=self.campaign.revision,
            key=f"upgrade-{self.campaign.revision}",
            kind=kind,
            at=timezone.now(),
            recorded_by="The upgrade",
            round_number=len(self.rounds),
            time_of_day=phase.time_of_day if phase else "",
            sentence=f"{sentence}, {KEPT}.",
        )
        self.action.subjects.create(name=f"{about._meta.model_name}:{about.pk}", changed=True)


class Migration(migrations.Migration):
    dependencies = [("jousts", "0006_results_as_settlements")]

    operations = [migrations.RunPython(settle_everything)]
