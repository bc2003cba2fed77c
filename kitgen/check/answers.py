"""Moved to `report`."""

from kitgen.check.report import Answer as Answer
from kitgen.check.report import answers as answers
from kitgen.check.report import headline as headline
