"""Accounts: inviting, signing in and out, and closing one."""

from tests.releases.script.common import PASSWORD


def play(recorder):
    ada, bea, cal = map(recorder.visitor, ("Ada", "Bea", "Cal"))
    ada.get("{welcome}")
    ada.post("{welcome}?next=/control", {"name": "Ada", "password": ""}, goes_to="/control")
    ada.post("/control/password", {"password": PASSWORD})

    ada.post("/control/invite", {"organiser": "1"})
    bea.post("{welcome}", {"name": "Bea", "password": PASSWORD})
    bea.post("/sign-out")
    bea.get("/control", status=302)
    bea.get("/sign-in", {"next": "/rules"})
    credentials = {"username": "Bea", "password": PASSWORD, "next": "/rules"}
    bea.post("/sign-in", credentials, goes_to="/rules")
    bea.get("/control", status=403)

    ada.post("/control/invite")
    cal.post("{welcome}", {"name": "Cal"})
    cal.get("/control", status=200)
    ada.post(f"/control/{recorder.id('account', 'Cal')}/dismiss")
    cal.get("/control", status=302)
