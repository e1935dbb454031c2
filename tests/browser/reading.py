"""What the server has recorded."""


def passes(server):
    return server.query("SELECT winner, showing_0, showing_1 FROM jousts_pass ORDER BY number")


def winners(server, bout=1):
    rows = server.query("SELECT winner FROM jousts_pass WHERE bout_id = ? ORDER BY number", bout)
    return [winner for (winner,) in rows]


def count(server, table):
    return server.query(f"SELECT count(*) FROM {table}")[0][0]


def gifts(server):
    return server.query("SELECT count(*) FROM campaign_settlement WHERE cause = 'gift'")[0][0]


def outcomes(server):
    """Of the bouts."""
    sql = "SELECT state, side FROM campaign_settlement WHERE cause = 'bout' ORDER BY id"
    return server.query(sql)
