"""Counting the keys, taps and page loads that a job takes."""

from tests.browser.hall import live

COUNT_INPUT = """
    const add = (what) => (sessionStorage[what] = Number(sessionStorage[what] ?? 0) + 1);
    for (const on of ["keydown", "pointerdown"]) addEventListener(on, () => add("inputs"), true);
    add("loads");
"""


def counted(page):
    page.add_init_script(COUNT_INPUT)
    page.reload()
    return live(page)


def tally(page, what):
    return int(page.evaluate(f"sessionStorage.{what} ?? 0"))
