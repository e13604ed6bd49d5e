"""How long work tells its caller where it stands."""

from contextlib import AbstractContextManager, nullcontext


class Progress:
    """Says nothing. A front end overrides what it wants to show."""

    def stage(self, description: str) -> None:
        """A new step has begun."""

    def advance(self, fraction: float) -> None:
        """This much of the step is done."""

    def note(self, message: str) -> None:
        """Something that the user should read."""

    def paused(self) -> AbstractContextManager[None]:
        """Keeps the screen free for a question."""
        return nullcontext()
