"""Synthetic chest radiographs, for the demo and the tests. They are drawings, and say nothing of patients."""

from anyray.imaging.phantoms.export import write_phantoms
from anyray.imaging.phantoms.views import Phantom, lateral, phantom

__all__ = ["Phantom", "lateral", "phantom", "write_phantoms"]
