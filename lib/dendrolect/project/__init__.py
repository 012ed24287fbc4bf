"""What the user gave and chose, its file, and the ways to start one."""

from dendrolect.project.model import Project, Run, SavedCut

__all__ = ["Project", "Run", "SavedCut"]
