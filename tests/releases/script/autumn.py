"""A second campaign, in which phones do much of the work and every kind of result is put right."""

from tests.releases.script.common import SHEET, advance

ROSTER = """\
house,character,region,renown,infamy
Harl,Hugh,Highford,20,5
Harl,Edith,Greyford,20,5
Gaunt,Gawain,Ironkeep,20,5
Gaunt,Fulk,Redmoor,20,5
Ister,Isolde,Larkhill,20,5
Ister,Thyra,Westmere,20,5
Ulm,Ulric,Nethercote,20,5
Ulm,Vera,Oxley,20,5
"""
JOUSTERS = ("Edith", "Fulk", "Thyra", "Ulric", "Vera")


def play(recorder):
    game = Autumn(recorder)
    game.set_up()
    game.first_round()
    game.second_round()
    game.third_round()


class Autumn:
    def __init__(self, recorder):
        self.recorder = recorder
        self.ada = recorder.visitor("Ada", "autumn")
        # The addresses of the results that are put right later.
        self.wrong = {}

    def player(self, name):
        return self.recorder.id("player", name)

    def region(self, name):
        return self.recorder.id("region", name)

    def phone(self, name):
        phone = self.recorder.visitor(name, "autumn")
        phone.get(f"/p/{{link:{name}}}")
        return phone

    def newest(self, noun, table):
        return f"{noun}/{self.recorder.newest(table)}"

    def set_up(self):
        ada = self.ada
        ada.post("/campaigns/new", {"name": "Autumn"})
        ada.post("import", {"pasted": ROSTER})
        ada.post("import/confirm", {"roster": "{input:roster}", "digest": "{input:digest}"})
        page = {"name": "A Page", "house": self.recorder.id("house", "Ulm")}
        ada.post("players/new", page)
        ada.post("npcs/new", SHEET | {"name": "A Stranger"})
        ada.post("desk/advance", {"leaving": ""})

    def first_round(self):
        ada = self.ada
        joust = self.gather()
        ada.post("papers", {"player": self.player("Hugh"), "destination": self.region("Highford")})
        self.phone("Gawain").post("ledger/send/papers", {"destination": self.region("Ironkeep")})
        order = {"region": self.region("Highford"), "players": [self.player("Gawain")]}
        self.phone("Gawain").post("ledger/send/order", order)
        ada.post(f"{self.newest('inbox', 'campaign_dispatch')}/accept")
        advance(ada)
        self.wrong["held"] = self.close(victor=1, holder="Hugh")
        self.wrong["land"] = self.for_land("Edith", "Fulk", "Greyford", "Redmoor")
        self.wrong["by riders"] = self.by_phone("Thyra", "Ulric")
        for number in (1, 2):
            self.ride_a_pass(self.wrong["by riders"], number, "Thyra", "Ulric")
        ada.post(f"{self.wrong['by riders']}/confirm", {"winner": 0})
        riders = {"challenger": self.player("Vera"), "challenged": self.player("Edith")}
        ada.post("bouts/challenge", riders | {"renown": 1})
        self.wrong["demurral"] = self.newest("bouts", "jousts_bout")
        ada.post(f"{self.wrong['demurral']}/demur", {"side": 1, "infamy": 1})
        ada.post(f"{self.wrong['demurral']}/duel")
        self.knock_out(joust)
        self.give()
        advance(ada, 2)

    def second_round(self):
        ada, wrong = self.ada, self.wrong
        wrong["duel"] = self.newest("duels", "jousts_duel")
        ada.post(wrong["duel"], {"outcome": "caller", "renown": 2, "infamy": 1})
        advance(ada, 2)
        self.attack("Ister", "Highford", "Isolde")
        taken = self.close(victor=0, holder="Isolde")
        why = {"reason": "Misheard"}
        gawain = self.player("Gawain")
        spoils = {"victor": 0, "holder": gawain, f"renown_{gawain}": 1}
        ada.post(f"{wrong['held']}/correct", why | spoils)
        ada.post(f"{taken}/void", why)
        stakes = {"region_0": self.region("Greyford"), "region_1": self.region("Redmoor")}
        ada.post(f"{wrong['land']}/correct", why | stakes | {"ending": 1})
        ada.post(f"{wrong['by riders']}/void", why)
        ada.post(f"{wrong['demurral']}/correct", why | {"ending": "demurred_1", "shame": 2})
        ada.post(f"{wrong['final']}/victor", why | {"victor": 1})
        ada.post(f"{wrong['walkover']}/walkover/withdraw")
        ada.post(f"{wrong['award']}/take-back")
        ada.post(f"{wrong['gift']}/take-back")
        paper = {"round": 1, "region": self.region("Oxley"), "victor": 0, "renown": 2}
        armies = {"attackers": [self.player("Hugh")], "defenders": [self.player("Vera")]}
        ada.post("battles/late", paper | armies | {"house": self.recorder.id("house", "Harl")})
        ada.post(f"players/{self.player('A Page')}", {"name": "Wat"})
        ada.post(f"players/{self.player('Wat')}/retire")
        ada.post(self.newest("npcs", "jousts_npc"), SHEET | {"name": "The Red Knight"})
        advance(ada, 2)

    def third_round(self):
        """It leaves a note unanswered, a loan, a pair in the queue, and riders keeping score."""
        ada = self.ada
        ada.post(f"players/{self.player('Wat')}/retire", {"restore": "1"})
        ada.post(f"{self.wrong['duel']}/reopen")
        ada.post(self.newest("duels", "jousts_duel"), {"outcome": "called", "renown": 2})
        self.gather(host="Ulric", house="Ulm", venue="Nethercote")
        self.phone("Isolde").post("ledger/send/note", {"words": "A Gambit: poison the well"})
        loan = {"carrier": self.player("Gawain"), "custody": "lent"}
        self.phone("Fulk").post(
            "ledger/banners", loan | {"banners": [self.recorder.banner("Redmoor")]}
        )
        riders = {"challenger": self.player("Vera"), "challenged": self.player("Thyra")}
        slip = {"renown_0": 2, "region_1": self.region("Westmere"), "ending": 0, "round": 2}
        ada.post("bouts/late", riders | slip)
        advance(ada)
        self.ride_a_pass(self.by_phone("Thyra", "Ulric"), 1, "Thyra", "Ulric")
        self.agree("Edith", "Fulk")

    def gather(self, host="Edith", house="Harl", venue="Greyford"):
        """From Dawn to Day Break. Returns the joust's address."""
        terms = {"venue": self.region(venue), "hosts": [self.player(host)], "format": "cups"}
        hosting = f"houses/{self.recorder.id('house', house)}/host"
        self.ada.post(hosting, terms | {"everyone": "on", "deed": "announce"})
        joust = self.newest("jousts", "jousts_joust")
        guests = [self.player(name) for name in JOUSTERS if name != host]
        self.ada.post(f"{joust}/replies", {"attending": "yes", "players": guests})
        advance(self.ada)
        return joust

    def attack(self, house, region, attacker):
        target = {"region": self.region(region), "house": self.recorder.id("house", house)}
        self.ada.post("battles", target | {"players": [self.player(attacker)]})

    def close(self, victor, holder):
        battle, pk = self.newest("battles", "campaign_battle"), self.player(holder)
        self.ada.post(f"{battle}/close", {"victor": victor, "holder": pk, f"renown_{pk}": 1})
        return battle

    def for_land(self, challenger, challenged, *regions):
        riders = {"challenger": self.player(challenger), "challenged": self.player(challenged)}
        stakes = {f"region_{side}": self.region(name) for side, name in enumerate(regions)}
        self.ada.post("bouts/terms", riders | stakes | {"dice": 2})
        return self.call(winner=0)

    def call(self, winner):
        bout = self.newest("bouts", "jousts_bout")
        self.ada.post(f"{bout}/call", {"winner": winner})
        return bout

    def agree(self, challenger, challenged):
        offer = {"challenged": self.player(challenged), "renown": 1}
        self.phone(challenger).post("ledger/challenge", offer)
        challenge = self.newest("challenges", "jousts_challenge")
        self.phone(challenged).post(f"ledger/{challenge}/answer", {"renown": 1})
        return challenge

    def by_phone(self, *riders):
        self.ada.post(f"{self.agree(*riders)}/open", {"scorer": "riders"})
        return self.newest("bouts", "jousts_bout")

    def ride_a_pass(self, bout, number, *riders):
        """The first rider wins it."""
        for name in riders:
            self.phone(name).post(f"ledger/{bout}/seal", {"number": number, "count": 1, "face": 4})
        for name, showing in zip(riders, (1, 0), strict=True):
            self.phone(name).post(f"ledger/{bout}/count", {"number": number, "showing": showing})

    def knock_out(self, joust):
        field = [f"player:{self.player(name)}" for name in ("Edith", "Fulk", "Thyra", "Vera")]
        draw = {"riders": field, "seeding": "hand", "stake": 1, "prize": 4}
        self.ada.post(f"{joust}/knockout", draw)
        second = self.recorder.newest("jousts_challenge")
        self.wrong["walkover"] = f"challenges/{second - 1}"
        self.ada.post(f"{self.wrong['walkover']}/walkover", {"victor": 0})
        for challenge in (second, second + 1):
            self.ada.post(f"challenges/{challenge}/open", {"scorer": "control"})
            self.wrong["final"] = self.call(winner=0)

    def give(self):
        hugh, isolde = self.player("Hugh"), self.player("Isolde")
        award = {"deed": "award", "players": [hugh, isolde], "renown": 2, "reason": "A feast"}
        self.ada.post("purses/award", award)
        self.wrong["award"] = self.newest("history", "campaign_action")
        self.ada.post("purses/award", award | {"reason": "A song"})
        self.phone("Hugh").post("ledger/give", {"receiver": isolde, "infamy": 1, "words": "Yours"})
        self.wrong["gift"] = self.newest("history", "campaign_action")
        self.ada.post(f"regions/{self.region('Larkhill')}/hand-over", {"holder": hugh})
