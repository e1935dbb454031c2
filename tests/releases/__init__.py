"""Each numbered folder is a release, as its own code wrote it.

interface.json    The commit, with its commands, flags, settings and the manual's addresses.
data.tar.xz,      Games left in the middle of a round, with much still open. Their secret key and
backup.xz         passwords are throw-aways.
possessions.json  Every purse, holder and banner in those games.
stored.json       The JSON and exports that it gave of them, their cards, and some quick tilts.

Today's code must give every old key, column and value, and may give more. Markup is not compared,
and nor is a workbook's History sheet: the lines of history are compared in the database instead.

pin.py runs a commit's code on this checkout's dependencies. It refuses while a setting has no test
in test_settings.py, or a command or flag has none in test_commands.py with the command in its name.
"""
