import asyncio

from campaign.hall import turns as module
from campaign.hall.turns import Priority, Turns


def order_of(scene):
    """Each job notes its name as its turn comes, and then holds the turn until released."""

    async def play():
        turns, order, jobs = Turns(), [], {}

        async def job(name, priority, released):
            async with turns.take(priority):
                order.append(name)
                await released.wait()

        async def start(name, priority=Priority.ANYONE, *, holds=False):
            released = asyncio.Event()
            if not holds:
                released.set()
            jobs[name] = asyncio.create_task(job(name, priority, released))
            await asyncio.sleep(0)
            return released

        await scene(start, jobs)
        await asyncio.wait_for(asyncio.gather(*jobs.values(), return_exceptions=True), 10)
        return order

    return asyncio.run(play())


def test_a_tap_goes_before_a_push_and_phones_go_in_order(monkeypatch):
    monkeypatch.setattr(module, "TURN_SECONDS", 60)
    monkeypatch.setattr(module, "TAP_WAITS_SECONDS", 60)

    async def scene(start, jobs):
        first = await start("first", holds=True)
        await start("second")
        await start("gone")
        await start("third")
        await start("push", Priority.PUSH)
        await start("tap", Priority.CONTROLS_TAP)
        jobs["gone"].cancel()
        first.set()

    assert order_of(scene) == ["first", "tap", "push", "second", "third"]


def test_work_that_outlasts_its_turn_holds_nobody_up():
    async def scene(start, jobs):
        export = await start("export", holds=True)
        await start("phone")
        await asyncio.wait_for(jobs["phone"], 10)
        export.set()

    assert order_of(scene) == ["export", "phone"]
