"""The parts of Items."""
