"""Taking backups, and remembering which of them failed."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import connections
from django.utils import timezone

from campaign.hall.storage.backups import copying, folders, holdings, retention, transfer
from campaign.hall.storage.backups.copying import Source
from campaign.hall.storage.backups.retention import Occasion
from campaign.rules.refusal import Refusal

UNPLUGGED = "The second backup folder, {}, is missing. Is the stick plugged in?"
STUCK = "The backup to {} has taken over a minute, and has not finished."
# A third of the minute within which an action must be safe, which leaves time to write the copy.
LOOK_SECONDS = 20
STUCK_SECONDS = 60

logger = logging.getLogger(__name__)

# In memory, since the likeliest cause is a disk that cannot be written to.
_failures: dict[Path, str] = {}


class Worker:
    """A thread for one folder, so that a slow stick holds up nothing else.

    Python lets it finish its queue before the process exits.
    """

    def __init__(self, name: str) -> None:
        self.thread = ThreadPoolExecutor(1, name)
        self.last: tuple[object, Future[None]] | None = None
        self.began: float | None = None

    @property
    def is_stuck(self) -> bool:
        began = self.began
        return began is not None and time.monotonic() - began > STUCK_SECONDS

    def ask(self, folder: Path, source: Source, occasion: Occasion) -> None:
        """A copy that has not yet begun will hold what this one would, so it serves for both."""
        job = folder, source, occasion
        if self.last:
            last_job, last_run = self.last
            if last_job == job and not (last_run.running() or last_run.done()):
                return
        self.last = job, self.thread.submit(self._run, *job)

    def marker(self) -> Future[None]:
        """Done once all that was asked before it is."""
        return self.thread.submit(lambda: None)

    def _run(self, folder: Path, source: Source, occasion: Occasion) -> None:
        self.began = time.monotonic()
        try:
            if occasion is Occasion.LATEST and is_current(folder, source):
                _failures.pop(folder, None)
            else:
                # Nobody is waiting for the answer. Control's pages and the log have it.
                with suppress(Refusal):
                    _write(folder, source, occasion)
        finally:
            self.began = None
            connections.close_all()


_first, _second = Worker("backups"), Worker("second-backups")


def soon() -> None:
    """Ask for a backup of a moment worth keeping, off the request's path."""
    _ask_both(Occasion.ROUTINE)


def take(occasion: Occasion) -> Path:
    """Back up what is committed, or refuse. The second folder's copy follows by itself."""
    path = _write(folders.first(), transfer.source(), occasion)
    _ask_second(path, occasion)
    return path


def settle(seconds: float) -> bool:
    """Wait for the backups that have been asked for. False if some are still being written."""
    return not wait([_first.marker(), _second.marker()], seconds).not_done


def catch_up() -> None:
    """Ask for a backup in each folder whose newest one is out of date."""
    _ask_both(Occasion.LATEST)


@contextmanager
def keeping_up() -> Iterator[None]:
    """Catch up now, again and again, and at the end.

    It looks rather than being told, so that it also finds what another process has recorded, and a
    stick that has been put back.
    """
    ended = threading.Event()

    def watch() -> None:
        catch_up()
        while not ended.wait(LOOK_SECONDS):
            catch_up()

    watcher = threading.Thread(target=watch, name="keeping-up", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
        catch_up()


def choose_second(chosen: Path) -> None:
    folders.choose_second(chosen)
    if second := folders.second():
        _failures.pop(second, None)


def is_current(folder: Path, source: Source) -> bool:
    try:
        newest = retention.newest(folder)
        return holdings.summary(source) == (holdings.summary(newest.path) if newest else set())
    except copying.FAILURES:
        return False


def troubles() -> list[str]:
    """What Control must be told. A missing stick is told at once, and not at the next backup."""
    first, second = folders.first(), folders.second()
    found = [STUCK.format(first) if _first.is_stuck else _failures.get(first)]
    if second and _second.is_stuck:
        found.append(STUCK.format(second))
    elif second:
        found.append(_failures.get(second) if _is_there(second) else UNPLUGGED.format(second))
    return [sentence for sentence in found if sentence]


def _ask_both(occasion: Occasion) -> None:
    database = transfer.source(gives_way=True)
    # A database in memory has no file to copy.
    if not isinstance(database, Path) or database.is_file():
        _first.ask(folders.first(), database, occasion)
        _ask_second(database, occasion)


def _ask_second(source: Source, occasion: Occasion) -> None:
    if second := folders.second():
        _second.ask(second, source, occasion)


def _write(folder: Path, source: Source, occasion: Occasion) -> Path:
    try:
        if folder == folders.first():
            folder.mkdir(mode=0o700, exist_ok=True)
        path = retention.add(folder, source, occasion)
    except Exception as failure:
        # Whatever the cause, a backup must not fail unnoticed.
        when = f"{timezone.localtime():%H:%M}"
        sentence = f"The backup to {folder} failed at {when}: {copying.cause(failure)}."
        # Once, and not at every try for as long as a stick is out.
        if folder not in _failures:
            logger.error(sentence, exc_info=not isinstance(failure, copying.FAILURES))
        _failures[folder] = sentence
        raise Refusal(sentence) from failure
    _failures.pop(folder, None)
    return path


def _is_there(folder: Path) -> bool:
    try:
        return folder.is_dir()
    except OSError:
        return False
