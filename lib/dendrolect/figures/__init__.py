"""From results to Altair charts, with their layout, colours, labels and captions."""
