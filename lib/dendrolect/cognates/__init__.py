"""Which forms for one meaning are cognate: as they were judged, or as a small model proposes."""
