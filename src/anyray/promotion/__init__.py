"""Which model is the candidate, and whether it may become the champion."""
