"""Settings change only by the user's act, whatever the network does."""

from playwright.sync_api import expect

from tests.browser import driver, slow


def settings(app):
    return [app.field(label).input_value() for label in ("Measure", "Linkage", "Clusters")]


def test_a_cold_link_to_an_inner_page(visitor):
    with driver.server() as (address, _):
        app = visitor(at=address).open("clusters?data=kichwa&count=2")
        assert app.clusters()[1:] == [["Cuzco"]]
        expect(app.go("Grid").cell(0, 0)).to_have_text("ʧai")


def test_a_shared_link_opens_the_same_view_and_spares_saved_work(app, visitor):
    app.start("‘Cat’, spelt").go("Clusters").choose("Measure", "ldn").choose("Linkage", "Average").enter("Height", 0.3)
    link = app.page.url.removeprefix(f"{app.address}/")
    assert link == "clusters?data=cat-spelt&measure=ldn&linkage=average&height=0.3"

    other = visitor().open().type_in(0, 0, "mine").settle()
    assert other.page.url.endswith("/?lacks=data")
    visitor().open("?lacks=data").shows("Ask its sender for the project file")
    assert other.open(link).clusters() == app.clusters() == [["English", "French"], ["Spanish", "Italian"], ["German"]]
    other.enter("Clusters", 2)
    expect(other.open().cell(0, 0)).to_have_text("mine")


def test_the_address_holds_the_tab_the_colouring_and_the_run(visitor):
    link = "map?data=kichwa&measure=levenshtein&linkage=complete&run=items-200-7&colour=item&item=two"
    app = visitor().open(link).shows("Forms of “two”").click("Against geography")
    assert app.page.url == f"{app.address}/{link.replace('&colour', '&tab=geography&colour')}"
    assert not app.reload().shows("Over 45 pairs").go("Stability").shows("200 draws, seed 7").kept()
    app.go("Grid").enter("Title", "Mine").go("Map").click("Without a tree: MDS").reload().shows("Near on the page")
    assert app.shows("Mine").page.url.endswith("/map?tab=mds&colour=item&lacks=data")


def test_a_link_holds_on_a_slow_network(visitor, server):
    def late(request):
        return 3 if any(name in request for name in ("Selectbox", "NumberInput", "Radio", "field.js")) else 0

    with slow.network(server[0], 0.05, late) as address:
        app = visitor(at=address)
        app.page.goto(f"{address}/map?data=kichwa&measure=ldn&linkage=ward&count=3")
        app.page.get_by_role("tab", name="Against geography").click()
        assert settings(app.settle().go("Distances")) == ["ldn", "Ward", "3"]
        assert "?data=kichwa&measure=ldn&linkage=ward&count=3&first=" in app.page.url


def test_a_count_on_the_atlas_outlasts_a_reload(app, corpus):
    app.upload(corpus / "gabmap/Dutch613.txt").go("Clusters").field("Clusters").fill("6")
    for _ in range(2):
        assert len(app.reload().shows("Cut into 6 clusters").clusters()) == 6
    assert app.kept()["Dutch613"]["cut"] == {"height": None, "count": 6, "by_hand": []}


def test_a_name_is_kept_when_the_next_click_comes_at_once(visitor, paused):
    app = visitor().open("clusters").enter("Clusters", 4)
    with app.page.expect_download() as arriving, paused():
        app.field("Name of cluster 1").fill("North")
        app.button("CSV").click()
    assert "Imbabura,1,North" in arriving.value.path().read_text(encoding="utf-8")
    with paused():
        app.field("Name of cluster 1").fill("Highland")
        app.link("Trees").click()
    project = app.shows("Does the method matter?").settle().kept()["Kichwa"]
    assert (project["cut"], project["cluster_names"][0]["name"]) == (
        {"height": None, "count": 4, "by_hand": []},
        "Highland",
    )


def test_a_value_that_arrives_under_the_cursor_is_typed_over(visitor, paused):
    app = visitor().open("clusters")
    with paused():
        app.field("Height").fill("13")
        app.field("Clusters").select_text()
    expect(app.field("Clusters")).to_have_value("2")
    app.page.keyboard.type("3\n")
    app.shows("Cut into 3 clusters")


def test_a_refused_value_gives_way_to_the_one_in_force(visitor):
    app = visitor().open("clusters").enter("Clusters", 99).shows("from 1 to 11")
    expect(app.field("Clusters")).to_have_value("4")
    app.enter("Height", "2,5").shows("Cut at height 2.5")


def test_the_address_follows_a_cut_that_is_taken_back_before_the_answer_comes(visitor, server):
    with slow.network(server[0], 0.15) as address:
        app = visitor(at=address).open("clusters?data=kichwa&count=5")
        app.page.evaluate("""async () => {
            for (const count of [7, 5]) {
                dendrolect.shared.move({ count });
                dendrolect.shared.letGo();
                await new Promise((resolve) => setTimeout(resolve, 200));
            }
        }""")
        assert app.settle().page.url.endswith("count=5")
