"""Figures, the HTML report and the gallery."""
