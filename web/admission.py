"""Bounded queues. Look-ups, short texts and long texts each have a lane, so none stalls another."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flask import g, request

from web.guard import PROBES
from web.limits import LIMITS
from web.metrics import Metrics
from web.problems import RequestError, too_large

LONG_BODY = 50_000  # bytes
# Enough short texts run at once to fill a tagger's batch; more would only fight over the interpreter.
_RUNNING = {"lookup": 8, "short": 16, "long": 2}
_SPARE_THREADS = 16
_UNQUEUED = (*PROBES, "/metrics", "/static/")


class Lane:
    """First come, first served."""

    def __init__(self, running: int, waiting: int) -> None:
        self._places = threading.Semaphore(running + waiting)
        self._lock = threading.Lock()
        self._free = running
        self._waiting: deque[threading.Event] = deque()

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise RequestError("The server's queue is full. Try again shortly.", status=429)
        try:
            yield
        finally:
            self._places.release()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._lock:
            called = None if self._free else threading.Event()
            if called:
                self._waiting.append(called)
            else:
                self._free -= 1
        if called:
            called.wait()
        try:
            yield
        finally:
            with self._lock:
                if self._waiting:
                    self._waiting.popleft().set()
                else:
                    self._free += 1


class Admission:
    def __init__(self, queue: int, metrics: Metrics) -> None:
        self._lanes = {name: Lane(running, queue) for name, running in _RUNNING.items()}
        self._metrics = metrics

    def enter(self) -> None:
        if request.path.startswith(_UNQUEUED) or request.routing_exception:
            return
        if (request.content_length or 0) > LIMITS.body_bytes:
            raise too_large()
        name = _lane_name()
        g.lane = held = ExitStack()
        held.enter_context(self._lanes[name].place())
        held.enter_context(self._metrics.in_lane.labels(name).track_inprogress())
        # Read before its turn, so that a slow sender keeps nobody waiting.
        if request.method == "POST" and len(request.get_data()) > LIMITS.body_bytes:
            raise too_large()
        held.enter_context(self._lanes[name].turn())

    def leave(self, _error: BaseException | None) -> None:
        if "lane" in g:
            g.pop("lane").close()


def threads_for(queue: int) -> int:
    """With a thread for each place and some to spare, a refusal or a probe never waits."""
    return sum(running + queue for running in _RUNNING.values()) + _SPARE_THREADS


def _lane_name() -> str:
    if request.method != "POST":
        return "short" if "text" in request.args else "lookup"
    return "long" if request.content_length is None or request.content_length > LONG_BODY else "short"
