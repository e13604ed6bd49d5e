"""The pages in Chromium."""

import json
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import conceptary

pytestmark = pytest.mark.servers

TEXT = "🙂 The virus enters a cell. Flu brings <b>fever</b>, and aspirin helps."
PAGES = [
    "/",
    "/search?q=influensa&type=disease",
    "/search?q=zzzz&type=diseaze",
    "/concepts/COVID-19",
    "/concepts/Cell",
    "/types",
    "/types/infectious disease",
    "/categories",
    "/link",
    "/link?example=1",
    "/topics?example=1",
    "/coref?example=1",
    "/corpus",
    "/docs",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=20_000)


@pytest.fixture
def open_page(chromium, starter_url):
    """A test fails if a script does, if the policy blocks anything, or if another host is asked."""
    faults = []
    with ExitStack() as stack:

        def open_page(path, url=starter_url, **options):
            page = stack.enter_context(chromium.new_context(base_url=url, **options)).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
            page.on("request", lambda asked: url in asked.url or faults.append(asked.url))
            page.goto(url + path)
            return page

        yield open_page
    assert not faults


def violations(page, axe_source):
    page.evaluate(axe_source)
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [(one["id"], one["nodes"][0]["html"][:200], one["nodes"][0]["failureSummary"]) for one in found]


def linked(page):
    page.get_by_label("Paste a text").fill(TEXT)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".text")).to_have_text(TEXT)
    return page


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark phone"])
def test_every_page_passes_axe_and_fits(open_page, axe_source, options):
    page, found = open_page("/", **options), {}
    for path in PAGES:
        page.goto(path)
        found[path] = violations(page, axe_source)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], path
    assert {path: faults for path, faults in found.items() if faults} == {}


def test_completion_works_by_keyboard(open_page, axe_source):
    page = open_page("/types")
    page.keyboard.press("/")
    page.keyboard.type("influ")
    expect(page.get_by_role("option").first).to_contain_text("Influenza")
    page.keyboard.press("ArrowDown")
    assert violations(page, axe_source) == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Influenza")


def test_the_graph_can_be_dragged_and_followed(open_page):
    page = open_page("/concepts/COVID-19")
    node = page.locator(".graph").get_by_role("link", name="SARS-CoV-2", exact=True)
    dot = node.locator("circle")
    before = dot.bounding_box()
    dot.drag_to(page.locator(".graph"), target_position={"x": 60, "y": 20})
    assert dot.bounding_box() != before
    assert page.url.endswith("/COVID-19")
    node.focus()
    expect(page.locator(".graph-caption")).to_contain_text("SARS-CoV-2 (organism)")
    dot.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("SARS-CoV-2")


def test_a_mention_shows_its_card_on_focus(open_page, axe_source):
    page = linked(open_page("/link"))
    page.locator(".mention", has_text="cell").focus()
    card = page.locator(".mention-card")
    for said in ("Cell (biology)", "score 0.", "Other candidates"):
        expect(card).to_contain_text(said)
    assert violations(page, axe_source) == []
    page.keyboard.press("Tab")
    expect(card.locator(".others a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(card).to_have_count(0)


def test_a_first_tap_shows_the_card(open_page):
    page = linked(open_page("/link", **PHONE))
    page.locator(".mention", has_text="aspirin").tap()
    page.locator(".mention-card .name").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Aspirin")


def test_the_legend_and_the_slider_filter_the_page_and_its_download(open_page):
    page = linked(open_page("/link"))
    page.get_by_role("button", name="symptom").click()
    expect(page.locator(".mention.off")).to_have_text(["fever"])
    expect(page.get_by_role("row", name="Fever")).to_have_count(0)
    page.get_by_label("Paste a text").fill("typed since")
    with page.expect_download() as download:
        page.get_by_role("button", name="JSON").click()
    mentions = json.loads(download.value.path().read_text())["mentions"]
    assert [one["text"] for one in mentions] == page.locator(".mention:not(.off)").all_text_contents()
    linked(page).get_by_label("Minimum score").fill("1")
    expect(page.locator("#results")).to_contain_text("No concept was found")
    expect(page.locator(".command")).to_contain_text("min_score=1.0")


def test_a_dropped_file_is_linked_and_a_lost_server_is_reported(open_page):
    page = open_page("/link")
    dropped = page.evaluate_handle(
        "const t = new DataTransfer(); t.items.add(new File(['id,text\\nn1,flu'], 'a.csv')); t"
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": dropped})
    expect(page.locator(".annotated h3, .mention")).to_have_text(["n1", "flu"])
    page.context.set_offline(True)
    page.get_by_role("button", name="Link", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")


def test_linking_needs_no_javascript(open_page):
    page = open_page("/link", java_script_enabled=False)
    page.get_by_label("Paste a text").fill(TEXT)
    page.get_by_role("button", name="Link", exact=True).click()
    expect(page.locator(".mention", has_text="aspirin")).to_be_visible()


def test_the_theme_is_kept_and_the_reference_runs_its_examples(
    open_page, start_serving, starter_kb, tmp_path
):
    copy = shutil.copytree(starter_kb, tmp_path / "kb")
    conceptary.open(copy).corpus().add([conceptary.Document("The flu spread.", "d1")])
    page = open_page("/", start_serving("serve", copy, "--port", 0, "--workers", 1).url)
    page.get_by_role("button", name="Dark theme").click()
    page.goto("/docs")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    for button in page.get_by_role("button", name="Run it").all():
        button.click()
        expect(button.locator("+ pre")).to_contain_text("200 OK")


def test_the_pages_work_behind_a_proxy(open_page, start_serving, start_proxy, odd_kb):
    def under_prefix(request, forward):
        request.path = request.path.removeprefix("/kb")
        return forward(request)

    served = start_serving("serve", odd_kb, "--port", 0, "--workers", 1, "--base-url", "/kb")
    page = open_page("/", start_proxy(served.url.removesuffix("/kb"), under_prefix).url + "/kb")
    page.get_by_role("combobox").fill("hiv")
    expect(page.get_by_role("option").first).to_contain_text("<img src=x")
    page.get_by_role("option").first.click()
    page.locator(".graph").get_by_role("link", name="100%").locator("circle").click()
    expect(page.get_by_role("heading", level=1)).to_have_text('100% "cure"?')
