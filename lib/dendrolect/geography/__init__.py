"""Where the varieties are spoken, and the geometry of their map."""
