import os
from functools import partial

import pytest

from kb.errors import ConceptaryError
from kb.workers import begin, map_on_all_cores


@pytest.mark.parametrize(
    "work",
    [lambda: begin(partial(os._exit, 1), is_long=True)(), lambda: [*map_on_all_cores(os._exit, [1, 1])]],
)
def test_a_killed_worker_is_a_clear_error_and_the_next_work_succeeds(work, monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    with pytest.raises(ConceptaryError, match="A worker was killed"):
        work()
    assert [*map_on_all_cores(abs, [-1, -2])] == [1, 2]
