"""Measurements. Each module runs on its own: `python -m benchmarks.NAME --help`."""
