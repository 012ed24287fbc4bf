"""The dashboard. Start it with `make run`."""

from dendrolect.ui.screen import run_app

run_app()
