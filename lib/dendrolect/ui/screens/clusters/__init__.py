"""The parts of Clusters."""
