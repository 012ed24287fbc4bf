"""Benchmarks on the Dutch atlas. Each figure is a ratio to a peer measured in the same run."""
