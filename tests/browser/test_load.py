"""Ten visitors at once, on a server of their own. Each step is started for all before any is waited for."""

import json
import zipfile

import numpy as np

from tests.browser import driver
from tests.helpers import REFERENCE, as_csv


def planted(visitor):
    """A list whose groups are known: each has its own words, and each member changes one letter of its own."""
    random, rows, groups = np.random.default_rng(visitor), [["Variety", *(f"item{n}" for n in range(100))]], []
    for group in range(visitor + 2):
        words = ["".join(word) for word in random.choice(list("aeiouptkmnsl"), (100, 6))]
        groups.append([f"V{visitor}-{group}-{member}" for member in range(4)])
        rows += [[name, *words[:at], "x" + words[at][1:], *words[at + 1 :]] for at, name in enumerate(groups[-1])]
    return as_csv(rows), groups


def test_ten_visitors_each_get_their_own_result(visitor, corpus, tmp_path):
    lists = [planted(number) for number in range(9)]
    for number, (text, _) in enumerate(lists):
        (tmp_path / f"list{number}.csv").write_text(text)
    files = [corpus / "gabmap/Dutch613.txt", *sorted(tmp_path.iterdir())]

    with driver.server() as (address, process):
        apps = [visitor(at=address) for _ in files]
        for app, file in zip(apps, files, strict=True):
            # The load is the server's. Ten grids in ten browsers would only keep this machine busy.
            app.page.route("**/st_aggrid*/**", lambda route: route.fulfill(body=""))
            app.patience = 180_000
            app.open().offer(file)

        def together(start):
            for app in apps:
                start(app)
            for app in apps:
                app.settle()

        together(lambda app: app.button("Use this").click())
        apps[0].click("How words are read: preset phonetic").choose("Preset", "exact")
        for screen in ("Distances", "Trees", "Stability"):
            together(lambda app, screen=screen: app.link(screen).click())
        together(lambda app: app.button("Run the bootstrap over items").click())
        together(lambda app: app.link("Clusters").click())

        assert [app.clusters() for app in apps[1:]] == [groups for _, groups in lists]
        sizes = apps[0].enter("Clusters", 6).page.locator(".dl-clusters .head .dl-small").all_inner_texts()
        from_r = json.loads((REFERENCE / "dutch613.json").read_text())["cluster_sizes_at_6"]["complete"]
        assert sorted((int(text.split()[0]) for text in sizes), reverse=True) == from_r
        print(f"Before the export: {driver.peak_megabytes(process):.0f} MB")

        apps[0].go("Export").click("Report, tables and files for other tools").press("Make one zip of everything")
        assert "dendrogram-full.pdf" in zipfile.ZipFile(apps[0].download("Download the zip")).namelist()
        print(f"Peak memory: {(peak := driver.peak_megabytes(process)):.0f} MB")
        assert peak < 1000
