"""One short file per stage: read, call the library, write."""
