READ_ACROSS_A_WRITE = """
from concurrent.futures import ThreadPoolExecutor
from campaign.services.snapshot import snapshot
with snapshot():
    first = Campaign.objects.get().name
    ThreadPoolExecutor().submit(Campaign.objects.update, name="Renamed").result()
    print(Campaign.objects.get().name == first)
print(Campaign.objects.get().name)
"""


def test_a_snapshot_neither_sees_nor_holds_up_a_write_made_during_it(stocked):
    done = stocked.run("shell", "--verbosity", "1", "--command", READ_ACROSS_A_WRITE)

    assert done.stdout.split()[-2:] == ["True", "Renamed"]
