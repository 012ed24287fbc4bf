"""Compare language varieties: from a grid of words to distances, trees and clusters."""

from dendrolect.api import cognates, distances, read, sounds
from dendrolect.clustering import cluster
from dendrolect.evaluation.resampling import bootstrap
from dendrolect.evaluation.scaling import mds
from dendrolect.messages import InputError

__all__ = ["InputError", "bootstrap", "cluster", "cognates", "distances", "mds", "read", "sounds"]
