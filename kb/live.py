"""Follows a knowledge base from one generation to the next."""

import threading

from kb.folder import KBFolder
from kb.generation import Generation
from kb.search.engines import ClusterAccess


class LiveKB:
    def __init__(self, folder: KBFolder, access: ClusterAccess, at: str | None = None) -> None:
        self.at = at
        self.folder = folder
        self.access = access
        self._lock = threading.Lock()
        self._open: Generation | None = None
        # The store opens on first use, so that a damaged one does not stand in the way of a rollback.
        folder.manifest().at(at)

    def generation(self) -> Generation:
        """The generation that is current now, or the one at its tag.

        Hold on to it for work that must see only one.
        """
        entry = self.folder.manifest().at(self.at)
        with self._lock:
            if not self._open or self._open.entry != entry:
                self._open = Generation(self.folder.generation_path(entry), entry, self.access)
            return self._open
