"""From scores to the tables of a study."""
