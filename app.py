"""The dashboard. Start it with `make run`."""

from dendrolect.ui.launch import loaded_app

loaded_app()()
