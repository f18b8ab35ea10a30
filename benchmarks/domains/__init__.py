"""DST/DCP on the paper's benchmarks: PACS, Office-Home, or any `domain/class/image` tree."""
