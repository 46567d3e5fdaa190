"""A lab, its controls and its canvas, and the media that drive it."""

from svmbook.labs.controls import choice, log_slider, slider, steps, to_scale
from svmbook.labs.decorators import lab, still
from svmbook.labs.snapshot import once

__all__ = ["choice", "lab", "log_slider", "once", "slider", "steps", "still", "to_scale"]
