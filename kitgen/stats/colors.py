"""Moved to kitgen.stats.inputs."""

from kitgen.stats.inputs import parse_color, read_color

__all__ = ["parse_color", "read_color"]
