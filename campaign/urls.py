from django.urls import include, path

from campaign.models import Alliance, House, Player, Region
from campaign.views import (
    accounts,
    announcements,
    banners,
    cast,
    clock,
    entrance,
    home,
    purses,
    setup,
    team,
)

in_campaign = [
    path("", home.enter, name="campaign"),
    # Set-up
    path("settings", setup.edit_settings, name="settings"),
    path("rulings/battles", setup.rule_on_battles, name="battle-rulings"),
    path("alliances/new", setup.add_alliance, name="add-alliance"),
    path("houses/new", setup.add_house, name="add-house"),
    path("regions/new", setup.add_region, name="add-region"),
    path("players/new", setup.add_player, name="add-player"),
    # One member of the cast
    path("alliances/<int:pk>", cast.edit, {"kind": Alliance}, name="edit-alliance"),
    path("alliances/<int:pk>/retire", cast.retire, {"kind": Alliance}, name="retire-alliance"),
    path("alliances/<int:pk>/delete", cast.delete, {"kind": Alliance}, name="delete-alliance"),
    path("houses/<int:pk>", cast.edit, {"kind": House}, name="edit-house"),
    path("houses/<int:pk>/retire", cast.retire, {"kind": House}, name="retire-house"),
    path("houses/<int:pk>/delete", cast.delete, {"kind": House}, name="delete-house"),
    path("houses/<int:pk>/rehouse", cast.rehouse, {"kind": House}, name="rehouse-house"),
    path("regions/<int:pk>", cast.edit, {"kind": Region}, name="edit-region"),
    path("regions/<int:pk>/retire", cast.retire, {"kind": Region}, name="retire-region"),
    path("regions/<int:pk>/delete", cast.delete, {"kind": Region}, name="delete-region"),
    path("regions/<int:pk>/rehouse", cast.rehouse, {"kind": Region}, name="rehouse-region"),
    path("players/<int:pk>", cast.edit, {"kind": Player}, name="edit-player"),
    path("players/<int:pk>/retire", cast.retire, {"kind": Player}, name="retire-player"),
    path("players/<int:pk>/delete", cast.delete, {"kind": Player}, name="delete-player"),
    path("players/<int:pk>/rehouse", cast.rehouse, {"kind": Player}, name="rehouse-player"),
    path("players/<int:pk>/move", cast.move, name="move"),
    path("players/<int:pk>/ally", cast.ally, name="ally"),
    path("players/<int:pk>/hold", cast.hold, name="hold"),
    path("players/<int:pk>/release", cast.release, name="release"),
    path("players/<int:pk>/recast", cast.recast, name="recast"),
    path("players/<int:pk>/reissue", cast.reissue, name="reissue"),
    path("regions/<int:pk>/hand-over", cast.hand_over, name="hand-over"),
    # The team
    path("team/add", team.add, name="add-to-team"),
    path("team/invite", team.invite, name="invite-to-team"),
    path("team/<int:pk>/link", team.invite_back, name="invite-back-to-team"),
    path("team/<int:pk>/role", team.change_role, name="change-role"),
    path("invitations/<int:pk>/withdraw", team.withdraw, name="withdraw-from-team"),
    # The clock
    path("clock/pause", clock.pause, name="pause"),
    path("clock/start", clock.start, name="start"),
    path("clock/extend", clock.extend, name="extend"),
    path("clock/set", clock.set_left, name="set-clock"),
    # Announcements
    path("announcements", announcements.announce, name="make-announcement"),
    path("announcements/<int:pk>/retract", announcements.retract, name="retract-announcement"),
    # Purses
    path("purses/award", purses.award, name="award"),
    path("purses/gift", purses.record_gift, name="record-gift"),
    path("ledger/give", purses.give, name="give"),
    # Banners
    path("players/<int:pk>/lend", banners.lend, name="lend"),
    path("players/<int:pk>/recall", banners.recall, name="recall"),
    path("ledger/lend", banners.lend_own, name="lend-own"),
    path("ledger/recall", banners.recall_own, name="recall-own"),
    path("players/<int:pk>/grant", banners.grant, name="grant"),
    path("banners/withdraw", banners.withdraw, name="withdraw-banner"),
    path("banners/stand-down", banners.stand_down, name="stand-down"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new", home.create_campaign, name="create-campaign"),
    path("join", entrance.join, name="join"),
    path("p/<slug:link>", entrance.follow_link, name="link"),
    path("welcome/<slug:token>", entrance.welcome, name="welcome"),
    path("sign-in", entrance.sign_in, name="sign-in"),
    path("sign-out", entrance.sign_out, name="sign-out"),
    path("account", accounts.own_account, name="account"),
    path("control", accounts.every_account, name="accounts"),
    path("control/invite", accounts.invite, name="invite"),
    path("control/password", accounts.set_password, name="password"),
    path("control/<int:pk>/link", accounts.invite_back, name="invite-back"),
    path("control/<int:pk>/owner", accounts.change_ownership, name="change-ownership"),
    path("invitations/<int:pk>/withdraw", accounts.withdraw, name="withdraw-invitation"),
    path("control/<int:pk>/dismiss", accounts.dismiss, name="dismiss"),
    path("c/<slug:slug>/", include(in_campaign)),
]
