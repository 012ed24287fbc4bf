"""Results as files for a paper, a class or another tool."""
