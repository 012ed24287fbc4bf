"""The parts of each screen. The screens themselves are in pages/."""
