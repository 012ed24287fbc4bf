"""What makes the clusters, and how far they can be trusted."""
