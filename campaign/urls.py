from django.urls import include, path

from campaign.models import Alliance, House, Player, Region
from campaign.views import (
    accounts,
    banners,
    battles,
    cast,
    clock,
    entrance,
    home,
    purses,
    setup,
    verdicts,
)

in_campaign = [
    path("", home.enter, name="campaign"),
    # Set-up
    path("settings", setup.settings, name="settings"),
    path("rulings/battles", battles.rule, name="battle-rulings"),
    path("cast", setup.cast_list, name="cast"),
    path("alliances/new", setup.add_alliance, name="add-alliance"),
    path("houses/new", setup.add_house, name="add-house"),
    path("regions/new", setup.add_region, name="add-region"),
    path("players/new", setup.add_player, name="add-player"),
    # One member of the cast
    path("alliances/<int:pk>", cast.member, {"kind": Alliance}, name="alliance"),
    path("alliances/<int:pk>/retire", cast.retire, {"kind": Alliance}, name="retire-alliance"),
    path("houses/<int:pk>", cast.member, {"kind": House}, name="house"),
    path("houses/<int:pk>/retire", cast.retire, {"kind": House}, name="retire-house"),
    path("regions/<int:pk>", cast.member, {"kind": Region}, name="region"),
    path("regions/<int:pk>/retire", cast.retire, {"kind": Region}, name="retire-region"),
    path("players/<int:pk>", cast.member, {"kind": Player}, name="player"),
    path("players/<int:pk>/retire", cast.retire, {"kind": Player}, name="retire-player"),
    path("players/<int:pk>/move", cast.move, name="move"),
    path("players/<int:pk>/ally", cast.ally, name="ally"),
    path("players/<int:pk>/hold", cast.hold, name="hold"),
    path("players/<int:pk>/release", cast.release, name="release"),
    path("players/<int:pk>/recast", cast.recast, name="recast"),
    path("players/<int:pk>/reissue", cast.reissue, name="reissue"),
    path("regions/<int:pk>/hand-over", cast.hand_over, name="hand-over"),
    # The clock
    path("clock/pause", clock.pause, name="pause"),
    path("clock/start", clock.start, name="start"),
    path("clock/extend", clock.extend, name="extend"),
    path("clock/set", clock.set_left, name="set-clock"),
    # Purses
    path("purses", purses.purses, name="purses"),
    path("purses/award", purses.award, name="award"),
    path("purses/preview", purses.preview, name="preview-award"),
    path("purses/gift", purses.record_gift, name="record-gift"),
    # Banners
    path("muster", banners.roll_call, name="muster"),
    path("players/<int:pk>/banners", banners.of_player, name="banners"),
    path("players/<int:pk>/grant", banners.grant, name="grant"),
    path("banners/withdraw", banners.withdraw, name="withdraw-banner"),
    path("banners/stand-down", banners.stand_down, name="stand-down"),
    # Battles
    path("battles/<int:pk>/warn", battles.warn_defender, name="warn-defender"),
    path("battles/<int:pk>/infiltrate", battles.infiltrate, name="infiltrate"),
    path("battles/<int:pk>/objectives", battles.count_objectives, name="objectives"),
    path("battles/<int:pk>/came", battles.mark_came, name="came"),
    path("battles/<int:pk>/withdraw", battles.withdraw, name="withdraw-order"),
    path("battles/<int:pk>/join", battles.join, name="join-battle"),
    path("battles/<int:pk>/take-off", battles.take_off, name="take-off"),
    path("battles/<int:pk>/take-out", battles.take_out, name="take-out"),
    path("battles/<int:pk>/present", battles.mark_present, name="present"),
    path("battles/<int:pk>/summon", battles.summon, name="summon"),
    path("battles/<int:pk>/allow-bonus", battles.allow_bonus, name="allow-bonus"),
    path("battles/<int:pk>/initiative", battles.give_initiative, name="initiative"),
    path("battles/<int:pk>/points", battles.add_points, name="points"),
    path("battles/<int:pk>/take-over", battles.take_over, name="take-over-battle"),
    # Verdicts
    path("battles/<int:pk>/close", verdicts.close, name="close-battle"),
    path("battles/<int:pk>/correct", verdicts.correct, name="correct-battle"),
    path("battles/<int:pk>/void", verdicts.void, name="void-battle"),
    path("battles/late", verdicts.enter_late, name="late-battle"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new", home.create_campaign, name="create-campaign"),
    path("join", entrance.join, name="join"),
    path("p/<slug:link>", entrance.follow_link, name="link"),
    path("welcome/<slug:token>", entrance.welcome, name="welcome"),
    path("sign-in", entrance.sign_in, name="sign-in"),
    path("sign-out", entrance.sign_out, name="sign-out"),
    path("control", accounts.team, name="team"),
    path("control/invite", accounts.invite, name="invite"),
    path("control/password", accounts.set_password, name="password"),
    path("control/<int:pk>/dismiss", accounts.dismiss, name="dismiss"),
    path("c/<slug:slug>/", include(in_campaign)),
]
