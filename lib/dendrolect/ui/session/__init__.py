"""A visitor's work, its history, the browser's copy of it, and the address."""
