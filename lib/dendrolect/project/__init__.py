"""What the user gave and chose, its file, and the ways to start one."""

from dendrolect.project.model import Project

__all__ = ["Project"]
