"""Where today's workbook differs from a release's on purpose. docs/changelog.md says why."""

UPGRADE = "The upgrade"
# Putting a battle or an award right was once a kind of action of its own.
MERGED_KINDS = ("battle_correction", "token_correction")


def as_comparable(old, new):
    """Both answers, less those differences. Only a workbook has any."""
    if not (isinstance(old, dict) and "History" in old):
        return old, new
    kept = [row for row in new["History"] if row["Recorded by"] != UPGRADE]
    return old | {"History": list(map(mended, old["History"]))}, new | {"History": kept}


def mended(row):
    row = dict(row)
    if taken_back := row.pop("Taken back by action", None):
        row["Put right by action"] = taken_back
    if row["Kind"] in MERGED_KINDS:
        row["Kind"] = "correction"
    # Only a bout's or a battle's correction used to be listed in the round of its result.
    if row["Kind"] == "correction" and not (row["About"] or "").startswith(("bout", "battle")):
        del row["Round"]
    return row
