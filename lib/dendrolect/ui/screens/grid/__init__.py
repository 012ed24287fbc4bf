"""The parts of Grid."""
