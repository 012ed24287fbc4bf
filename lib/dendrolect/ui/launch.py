"""Starting the app from the command line."""

from pathlib import Path

from streamlit.web import cli


def launch(script: Path) -> None:
    """Streamlit takes its settings from the .streamlit folder beside the script."""
    cli.main(["run", str(script)], prog_name="streamlit")
