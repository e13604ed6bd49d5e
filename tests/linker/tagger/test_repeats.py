import numpy as np

from linker.tagging.repeats import revise


def test_an_unread_span_moves_by_the_mean_change_of_its_group():
    logits, groups = np.array([0.0, 1.0, 2.0, 3.0, 4.0]), np.array([0, 0, 0, 1, 0])
    is_open = np.array([True, True, True, True, False])
    changed = revise(logits, groups, np.array([0, 1]), np.array([1.0, 4.0]), is_open)
    assert logits.tolist() == [1.0, 4.0, 4.0, 3.0, 4.0]
    assert changed.tolist() == [True, True, True, False, False]
