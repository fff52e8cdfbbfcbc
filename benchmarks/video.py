"""All that concerns video, the quick part first. The other two train for most of an hour each."""

from collections.abc import Iterator

from benchmarks import phases, tools, video_speed
from benchmarks.figures import Figure


def figures() -> Iterator[Figure]:
    for part in (video_speed, phases, tools):
        yield from part.figures()
