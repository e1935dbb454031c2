"""Each numbered folder is a release, as its own code wrote it.

interface.json    The commit, and its commands, flags, settings, import paths, addresses with
                  their fields, and JSON keys.
game.jsonl        Requests that play a game from an empty folder, through every address and
                  field, each with its answer.
data.tar.xz,      That game at High Noon of round 3: a cup bout and a tilt with one seal each, a
backup.xz         loan, and a duel due. Its secret key and passwords are throw-aways.
reopening.jsonl   Requests that read the stored game's JSON and workbook, sign in by password,
                  link and code, open quick tilts, and play on.

The tests send each request to today's code. It must get the same status, have each of its fields
read, write the same lines of history, and find every old JSON key and value. Markup is not
compared. The wording of the history and of a tilt's transcript is, but for the wrong results in
mended.py. A blank such as {link:Maud} stands for a value that differs from run to run.

pin.py runs a commit's code on this checkout's dependencies, and refuses to leave anything out. Add
an address, a POST or a field to script/, and a setting to test_settings.py. A command or a flag
needs a test in test_commands.py with the command in its name.
"""
