from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    """Something for Control to do, with where it is done and how it stands."""

    words: str
    route: str
    status: str = ""
    # None if only Control can say, or it need not be done at all.
    is_done: bool | None = None

    @property
    def mark(self) -> str:
        return {True: "done", False: "outstanding", None: ""}[self.is_done]
