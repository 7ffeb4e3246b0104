import numpy as np
import pytest

from apps.jobs.migrations._first_release import class_weights
from pokermath import read_range


@pytest.mark.parametrize(
    "text",
    [
        "",
        "22+,A2s+,KJo:0.5",
        "99-44,AJ+:0.25,K9-K5,AQs",
        "T9s-54s,AQo-KJo:0.3,87-65:0.5",
        "random:0.5,AA,AsAh:0,KhQd:0.125",
    ],
)
def test_the_first_releases_locks_are_read_as_the_engine_reads_them(text):
    np.testing.assert_array_equal(class_weights(text), read_range(text).range.class_weights)
