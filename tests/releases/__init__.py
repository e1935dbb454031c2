"""Each numbered folder is a release, as its own code wrote it.

interface.json    The commit, with its commands, flags and settings.
data.tar.xz,      The games that script/ played, left in the middle of a round with much still
backup.xz         open. Their secret key and passwords are throw-aways.
possessions.json  Every purse, holder and banner in those games.
reopening.jsonl   Requests that read the stored JSON and workbooks, open each page in the manual,
                  sign in by password, link and code, open quick tilts, and play on.

The tests send each request to today's code. It must get the same status, and find every old JSON
key and every old value, but for those in mended.py. Markup is not compared. A blank such as
{link:Maud} stands for a value that differs from run to run.

pin.py runs a commit's code on this checkout's dependencies. It refuses while a setting has no test
in test_settings.py, or a command or flag has none in test_commands.py with the command in its name.
"""
