"""Taking backups, and remembering which of them failed."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from django.utils import timezone

from campaign.hall.storage.backups import copying, folders, retention, transfer
from campaign.hall.storage.backups.copying import Source
from campaign.hall.storage.backups.retention import Occasion
from campaign.models import Action
from campaign.rules.refusal import Refusal

UNPLUGGED = "The second backup folder, {}, is missing. Is the stick plugged in?"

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
        # Nobody is waiting for the answer. The Desk and the log have it.
        with suppress(Refusal):
            _write(folder, source, occasion)


_first, _second = Worker("backups"), Worker("second-backups")


def soon() -> None:
    """Ask for a backup, off the request's path. A database in memory has no file to copy."""
    database = transfer.source()
    if not isinstance(database, Path) or database.is_file():
        _first.ask(folders.first(), database, Occasion.ROUTINE)
        _ask_second(database, Occasion.ROUTINE)


def take(occasion: Occasion) -> Path:
    """Back up what is committed, or refuse. The second folder's copy follows by itself."""
    path = _write(folders.first(), transfer.source(), occasion)
    _ask_second(path, occasion)
    return path


def settle(seconds: float) -> bool:
    """Wait for the backups that have been asked for. False if some are still being written."""
    return not wait([_first.marker(), _second.marker()], seconds).not_done


def catch_up() -> None:
    """As a server starts: make good a backup that failed, or that a crash cut short."""
    latest = Action.objects.last()
    chosen = filter(None, [folders.first(), folders.second()])
    if latest and not all(_holds(folder, latest) for folder in chosen):
        soon()


def choose_second(chosen: Path) -> None:
    folders.choose_second(chosen)
    if second := folders.second():
        _failures.pop(second, None)


def troubles() -> list[str]:
    """What Control must be told. A missing stick is told at once, and not at the next phase."""
    first, second = folders.first(), folders.second()
    found = [_failures.get(first)]
    if second:
        found.append(_failures.get(second) if _is_there(second) else UNPLUGGED.format(second))
    return [sentence for sentence in found if sentence]


def _ask_second(source: Source, occasion: Occasion) -> None:
    if second := folders.second():
        _second.ask(second, source, occasion)


def _write(folder: Path, source: Source, occasion: Occasion) -> Path:
    try:
        if folder == folders.first():
            folder.mkdir(exist_ok=True)
        path = retention.add(folder, source, occasion)
    except Exception as failure:
        # Whatever the cause, a backup must not fail unnoticed.
        when = f"{timezone.localtime():%H:%M}"
        sentence = f"The backup to {folder} failed at {when}: {copying.cause(failure)}."
        _failures[folder] = sentence
        logger.error(sentence, exc_info=not isinstance(failure, copying.FAILURES))
        raise Refusal(sentence) from failure
    _failures.pop(folder, None)
    return path


def _holds(folder: Path, action: Action) -> bool:
    backup = retention.newest(folder)
    # The other occasions keep the game as it was before something replaced it.
    if backup is None or backup.occasion not in (Occasion.ROUTINE, Occasion.ASKED):
        return False
    return backup.at > action.at


def _is_there(folder: Path) -> bool:
    try:
        return folder.is_dir()
    except OSError:
        return False
