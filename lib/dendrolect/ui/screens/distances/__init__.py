"""The parts of Distances."""
