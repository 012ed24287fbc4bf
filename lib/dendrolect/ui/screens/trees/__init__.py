"""The parts of Trees."""
