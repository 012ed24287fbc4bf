"""From bytes to a grid. Nothing here knows of distances or trees."""
