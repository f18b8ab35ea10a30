"""Radiographs: reading files, finding lungs, normalisations, machine effects and phantoms."""
