"""The parts of Export."""
