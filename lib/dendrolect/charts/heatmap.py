"""The heatmap as a figure for paper."""

# From near to far. Lightness falls steadily, so it reads in grey and to colour-blind eyes.
SHADES = ["#fdfbe8", "#d3e8c6", "#8fcbb9", "#519fb8", "#356ba5", "#27356f"]
