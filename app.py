"""The dashboard. Start it with `make run`."""

from dendrolect import memory

# Before pandas is loaded, which reads one of these settings.
memory.keep_little()

from dendrolect.ui.screen import run_app  # noqa: E402

run_app()
