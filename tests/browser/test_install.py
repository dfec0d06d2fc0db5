"""What a browser fetches and keeps: the manifest, the offline page and the static files."""

from playwright.sync_api import expect

from .pages import cards_in, wait_until_live
from .positions import HOKM, dealt


def test_the_manifest_is_sound_and_its_icons_load(site):
    page = site.visitor(locale="ar")
    page.goto("/")
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    manifest = page.request.get(read["url"]).json()
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        assert page.request.get(icon["src"]).headers["content-type"] == "image/png"


def test_offline_there_is_a_page_that_says_so_and_never_a_stored_table(site):
    page = site.seated(dealt(f"{HOKM}, 0 AS"), service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.reload()
    wait_until_live(page)
    stored = page.evaluate(
        """async () => {
          const keysIn = async (name) => (await caches.open(name)).keys();
          const all = await Promise.all((await caches.keys()).map(keysIn));
          return all.flat().map((request) => new URL(request.url).pathname);
        }"""
    )
    assert [path for path in stored if not path.startswith("/static/")] == ["/offline/"]

    site.kill_server()
    page.reload()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(0)
    site.server.start()
    wait_until_live(page)
    assert cards_in(page, "#centre") == ["AS"]


def test_files_of_one_folder_come_joined_if_each_is_named_once(site):
    page = site.visitor()
    page.goto("/")
    folder = page.locator("link[rel=stylesheet]").first.get_attribute("href").rpartition("/")[0]

    def stylesheet(names):
        return page.request.get(f"{folder}/{names}.css")

    assert stylesheet("cards,base").text() == f"{stylesheet('cards').text()}\n{stylesheet('base').text()}"
    assert {stylesheet(names).status for names in ("base,base", "base,none", "base,table/hand")} == {404}
