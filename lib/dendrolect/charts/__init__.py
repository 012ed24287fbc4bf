"""Charts. They take tables and compute nothing."""
