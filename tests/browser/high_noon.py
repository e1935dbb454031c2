"""A High Noon of two jousts, with eight riders at each, played from outside the browser."""

from tests.live.client import Device, call_off_battles

DEMO = ("demo", "--rounds", "0", "--players", "24")
# The first two Houses host, and the next two attend one joust each.
JOUSTS = {1: ("By the stage", range(9, 13)), 2: ("2", range(13, 17))}


class HighNoon:
    """Needs a running practice campaign of 24 players or more, whose round it ends."""

    def __init__(self, server, control):
        self.server, self.control = server, control
        self.names = dict(server.query("SELECT id, name FROM campaign_player"))
        self.phones = {}
        self.begin()

    def begin(self):
        call_off_battles(self.control)
        self.advance(2)
        for house, (table, guests) in JOUSTS.items():
            self.announce(house, table, guests)
        self.advance(2)
        self.tap("purses/award", players=range(1, 17), renown=4, reason="Feast", deed="award")

    def latest(self, table):
        return self.server.query(f"SELECT max(id) FROM {table}")[0][0]

    def tap(self, path, by=None, **fields):
        status, answer = (self.phone(by) if by else self.control).post(path, **fields)
        assert status == 200, answer

    def phone(self, player):
        if player not in self.phones:
            self.phones[player] = Device(self.server).as_player(self.names[player])
        return self.phones[player]

    def advance(self, phases):
        for _ in range(phases):
            self.tap("desk/advance", leaving=self.latest("campaign_phase"), sure="yes")

    def announce(self, house, table, guests):
        hosts = range(4 * house - 3, 4 * house + 1)
        terms = {"venue": hosts[0], "hosts": hosts, "everyone": "on", "format": "cups"}
        waiver = {f"waive:J2/held:{hosts[0]}": "It may have been conquered"}
        self.tap(f"houses/{house}/host", table=table, deed="announce", **terms, **waiver)
        self.tap(f"jousts/{self.latest('jousts_joust')}/replies", players=guests, attending="yes")

    def send(self, challenger, challenged, renown=2):
        self.tap("ledger/challenge", by=challenger, challenged=challenged, renown=renown)
        return f"challenges/{self.latest('jousts_challenge')}"

    def agree(self, challenger, challenged, renown=2):
        challenge = self.send(challenger, challenged, renown)
        self.tap(f"ledger/{challenge}/answer", by=challenged, renown=renown)
        return challenge

    def open(self, challenger, challenged, renown=2, scorer="riders"):
        self.tap(f"{self.agree(challenger, challenged, renown)}/open", scorer=scorer, sure="yes")
        return f"bouts/{self.latest('jousts_bout')}"

    def ride(self, bout, winner, loser, numbers):
        """Those passes, from the two phones."""
        for number in numbers:
            for rider in (winner, loser):
                self.tap(f"ledger/{bout}/seal", by=rider, number=number, count=1, face=4)
            for rider in (winner, loser):
                self.tap(
                    f"ledger/{bout}/count", by=rider, number=number, showing=int(rider == winner)
                )
