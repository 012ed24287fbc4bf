"""The results behind three short papers: a survey, a subgrouping and an atlas."""

from dataclasses import replace

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.clustering import Cut
from dendrolect.distance import with_settings
from dendrolect.project import Project
from dendrolect.read.kml import with_places
from dendrolect.read.source import Source


def named(project, names):
    clusters = map(frozenset, Analysis(project).partition.clusters)
    return Analysis(replace(project, cluster_names=dict(zip(clusters, names, strict=False)))).with_run(100, 1)


def survey(corpus):
    grid = with_settings(dl.read(corpus / "wordlists/palaung.csv"), None, "cognate")
    return named(Project(grid, "average", Cut(height=0.3)), ["Ta-ang", "Rumai and Pule", "Darang"])


def subgrouping(corpus):
    grid = dl.read(corpus / "crossandean")
    quechua = [name for name, family in zip(grid.varieties, grid.about["family"], strict=True) if "Quechua" in family]
    grid = with_settings(grid.only(quechua), None, "cognate-graded", first_morpheme=True)
    return named(Project(grid, "nj", Cut(count=5)), [])


def atlas(corpus):
    grid, _ = with_places(dl.read(corpus / "gabmap/Dutch613.txt"), Source.at(corpus / "gabmap/Dutch613.kml"))
    return named(Project(grid, "ward", Cut(count=7)), ["Holland", "Brabant", "Overijssel", "Flanders"])
