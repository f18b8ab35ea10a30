"""Training the lung segmenter and the chest check."""
