"""The review page in Chromium, against the real command."""

import json
import shutil

import pytest

from ontogap.ontology.loading import load_ontology

pytestmark = pytest.mark.browser

GARDEN = "https://example.org/garden#"


class Tab:
    """The page, driven by keyboard alone."""

    def __init__(self, window, link, expect):
        self.page, self.expect = window.new_page(), expect
        self.page.goto(link)
        self.rows = self.page.get_by_role("listbox", name="Suggestions").get_by_role("option")
        self.label = self.page.get_by_role("textbox", name="Label")
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def write(self, key, text):
        self.press(key)
        self.page.keyboard.type(text)
        self.press("Enter")
        self.expect(self.page.locator("#list")).to_be_focused()

    def select(self, label):
        self.write("/", label)
        self.press(*"j" * self.labels().index(label))
        self.expect(self.label).to_have_value(label)

    def make_class(self):
        self.expect(self.page.locator("#detail")).to_have_attribute("aria-busy", "false")
        if not self.page.get_by_role("radio", name="New class").is_checked():
            self.press("s")

    def labels(self):
        return self.rows.locator(".name").all_text_contents()

    def has(self, accepted, rejected):
        self.expect(self.page.locator("#count-accept")).to_have_text(str(accepted))
        self.expect(self.page.locator("#count-reject")).to_have_text(str(rejected))

    def settle(self):
        """Wait until every decision is logged, and the list is ranked by them."""
        self.page.evaluate("""async () => {
            const decisions = await import("/static/decisions.js");
            const ranking = await import("/static/ranking.js");
            do await decisions.settled().then(() => new Promise((resume) => setTimeout(resume, 50)));
            while (ranking.isRanking || ranking.ranking?.revision !== decisions.revision);
        }""")


@pytest.fixture
def tab(window, server, expect):
    return Tab(window, server.link, expect)


def test_review_reload_save_and_check_the_file(tab, server, expect, run):
    before = server.ontology.read_text("utf-8").splitlines()
    tab.select("kale")
    tab.make_class()
    expect(tab.page.locator("#examples mark").first).to_have_text("kale", ignore_case=True)
    tab.write("e", "curly kale")
    tab.write("d", "A hardy brassica that forms no head.")
    tab.write("p", "cole cr")
    expect(tab.page.locator("#tree")).to_contain_text("cropbrassica")
    tab.press("a")

    tab.select("glasshouse")
    tab.make_class()
    tab.press("s")
    tab.write("p", "greenhouse")
    tab.press("a")
    tab.select("leek moth")
    tab.press("r")
    tab.settle()

    tab.page.reload()
    tab.has(accepted=2, rejected=1)
    assert server.ontology.read_text("utf-8").splitlines() == before
    tab.press("w")
    expect(tab.page.get_by_role("dialog")).to_contain_text("This adds 1 class and 1 synonym.")
    added = [line[1:-1] for line in tab.page.locator("#diff ins").all_text_contents()]
    tab.press("Enter")
    expect(tab.page.locator("#status")).to_have_text("Saved 1 class and 1 synonym")

    assert sorted(server.ontology.read_text("utf-8").splitlines()) == sorted(before + added)
    saved = load_ontology(server.ontology, run).live
    kale = saved[f"{GARDEN}CurlyKale"]
    assert (kale.parents, kale.definition) == ((f"{GARDEN}Brassica",), "A hardy brassica that forms no head.")
    assert "glasshouse" in [name.text for name in saved[f"{GARDEN}Greenhouse"].names]
    expect(tab.page.locator("#classes")).to_have_text(str(len(saved)))
    expect(tab.page.get_by_role("button", name="Save…")).to_be_disabled()


def test_undo_appends_undecided_and_goes_back_to_the_row(tab, server, expect):
    first, second = tab.labels()[:2]
    tab.press("a", "r", "u")
    expect(tab.label).to_have_value(second)
    tab.settle()
    tab.page.reload()
    tab.has(accepted=1, rejected=0)
    tab.press("u")
    expect(tab.label).to_have_value(first)
    tab.settle()
    assert [line["decision"] for line in server.logged()] == ["accept", "reject", "undecided", "undecided"]


def test_a_new_ranking_moves_nothing_down_to_the_selected_row(tab, expect):
    before = tab.labels()
    tab.press(*"rrrarr")
    tab.settle()
    assert tab.labels()[:7] == before[:7]
    expect(tab.label).to_have_value(before[6])


def test_two_tabs_lose_no_decision(tab, window, server, expect):
    other = Tab(window, server.url, expect)
    other.press("End", *"k" * 5)
    decided = []
    for _ in range(4):
        for one, key in ((tab, "a"), (other, "r")):
            decided.append(one.label.input_value())
            one.press(key)
    for one in (tab, other):
        one.has(accepted=4, rejected=4)
    assert len({line["phrase"] for line in server.logged()}) == len(set(decided)) == 8


def test_markup_shows_as_text(tab, server, expect):
    tab.select("vine weevil")
    tab.make_class()
    sentence = tab.page.locator("#examples figure", has_text="<img src=x onerror=")
    expect(sentence.locator("mark")).to_have_text("vine weevil")
    expect(sentence).to_contain_text("weevils & co.txt")
    tab.write("e", "<b>vine</b> weevil")
    tab.write("p", "<i>odd")
    expect(tab.page.locator("#tree")).to_contain_text("<i>odd</i> weevil")
    expect(tab.page.locator("#tree")).to_contain_text("</p><script>")
    tab.press("a", "w")
    expect(tab.page.locator("#diff")).to_contain_text('"<b>vine</b> weevil"')
    assert "<b>vine</b> weevil" in tab.labels()
    assert tab.page.locator("main :is(img, b, i, script), dialog :is(img, b, script)").count() == 0
    assert tab.page.title() == "garden.ttl · ontogap review"


def test_an_accepted_class_can_be_a_parent_before_it_is_saved(tab, server, expect, run):
    tab.select("carrot fly")
    tab.make_class()
    tab.write("e", "root-feeding fly")
    tab.write("p", "insect pest")
    tab.press("a")
    tab.select("leek moth")
    tab.make_class()
    tab.write("p", "root-feeding")
    expect(tab.page.locator("#tree")).to_contain_text("insect pestroot-feeding flyleek moth")
    tab.press("a", "w")
    tab.page.get_by_role("button", name="Write the file").click()
    expect(tab.page.locator("#status")).to_have_text("Saved 2 classes")
    ontology = load_ontology(server.ontology, run)
    assert [ontology.live[iri].label for iri in ontology.parents(f"{GARDEN}LeekMoth")] == ["root-feeding fly"]


def test_a_defined_abbreviation_goes_with_its_class_unless_unticked(tab, server):
    tab.select("blossom end rot")
    tab.make_class()
    tab.press("a")
    tab.select("integrated pest management")
    tab.make_class()
    tab.page.get_by_role("checkbox", name="With the abbreviation IPM").uncheck()
    tab.press("a")
    tab.settle()
    assert [line.get("abbreviations") for line in server.logged()] == [["BER"], None]


def test_a_refused_decision_is_taken_off_the_page(tab, server, expect):
    tab.write("e", "cabbage")
    tab.press("a")
    expect(tab.page.get_by_role("alert")).to_contain_text("was not saved")
    tab.has(accepted=0, rejected=0)
    assert not server.logged()
    tab.press("Escape")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_the_page_follows_an_editor_s_saves_even_a_broken_one(tab, server, expect):
    text, classes = server.ontology.read_text("utf-8"), int(tab.page.locator("#classes").text_content())
    server.ontology.write_text(text + ":Kale a")
    expect(tab.page.get_by_role("alert")).to_contain_text("garden.ttl")
    server.ontology.write_text(text + ':Kale a owl:Class ; rdfs:label "kale"@en .')
    expect(tab.page.locator("#classes")).to_have_text(str(classes + 1))
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_thousands_of_rows_make_only_a_screenful_of_elements(window, server, expect):
    lines = [json.dumps({"phrase": f"phrase {number}", "decision": "reject"}) for number in range(5000)]
    server.log.write_text("\n".join(lines))
    tab = Tab(window, server.link, expect)
    tab.press("t", "t", "End")
    expect(tab.label).to_have_value("phrase 4999")
    expect(tab.rows.last).to_be_in_viewport()
    expect(tab.rows.last).to_have_attribute("aria-setsize", "5000")
    assert tab.rows.count() < 40
    tab.write("/", "4321")
    assert tab.labels() == ["phrase 4321"]


def test_the_token_leaves_the_address_and_is_in_no_url(window, server, expect):
    urls = []
    window.on("request", lambda request: urls.append(request.url + request.headers.get("referer", "")))
    assert Tab(window, server.link, expect).page.url == f"{server.url}/"
    assert urls
    assert not any(server.token in url for url in urls)


def test_without_the_link_the_page_asks_for_it(window, server, expect):
    page = window.new_page()
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text("needs the link")


def test_a_failed_analysis_and_a_stopped_server_are_explained(window, start_review, garden, tmp_path, expect):
    ontology = shutil.copy(garden / "garden.ttl", tmp_path)
    (tmp_path / "empty-model").mkdir()
    page = window.new_page()
    with start_review(
        ontology, garden / "texts", "--no-browser", "--encoder", tmp_path / "empty-model"
    ) as server:
        page.goto(server.link)
        expect(page.get_by_role("alert")).to_contain_text("empty-model")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("The review has stopped")


def test_the_mouse_can_edit_an_accepted_row_and_reopen_it(tab, server, expect):
    page = tab.page
    tab.rows.nth(2).click()
    label = tab.labels()[2]
    page.get_by_role("button", name="Accept").click()
    page.get_by_role("radio", name="Accepted").check(force=True)
    expect(tab.label).to_have_value(label)
    page.get_by_role("combobox", name="Find another class").fill("trell")
    page.get_by_role("listbox", name="Matching classes").get_by_text("trellis").click()
    expect(tab.rows).to_contain_text(["under trellis"])
    page.get_by_role("button", name="Reopen").click()
    tab.settle()
    assert [line["decision"] for line in server.logged()] == ["accept", "accept", "undecided"]
    assert server.logged()[1]["parent"] == f"{GARDEN}Trellis"


def test_reusing_and_mapping_another_ontologys_classes(start_review, garden, window, expect, tmp_path, run):
    ontology, other = tmp_path / "garden.ttl", "https://example.org/horticulture#"
    shutil.copy(garden / "garden.ttl", ontology)
    options = "--no-browser", "--reuse", garden / "horticulture.ttl"
    with start_review(ontology, garden / "texts", *options) as server:
        tab = Tab(window, server.link, expect)
        tab.select("dibber")
        expect(tab.page.locator("#reusing")).to_contain_text(f"{other}H13")
        expect(tab.page.get_by_role("radio", name="Reuse IRI")).to_be_checked()
        tab.press("a")
        tab.select("leek")
        tab.press("i")
        expect(tab.page.get_by_role("radio", name="Mint and map")).to_be_checked()
        tab.press("a")
        tab.select("kale")
        expect(tab.page.locator("#reusing")).to_be_hidden()
        tab.settle()
        assert [line["reuse"]["how"] for line in server.logged()] == ["iri", "mapping"]
        tab.press("w")
        expect(tab.page.locator("#diff")).to_contain_text(f"skos:exactMatch <{other}H04>")
        tab.page.get_by_role("button", name="Write the file").click()
        expect(tab.page.locator("#save-dialog")).to_be_hidden()
    assert load_ontology(ontology, run).classes[f"{other}H13"].parents == (f"{GARDEN}GardenTool",)


def test_classes_of_one_label_are_told_apart(window, server, expect):
    namesake = '<https://example.org/pulses#Bean> a owl:Class ; rdfs:label "bean"@en .\n'
    server.ontology.write_text(server.ontology.read_text("utf-8") + namesake, "utf-8")
    tab = Tab(window, server.link, expect)
    tab.select("runner bean")
    for part in ("#targets", "#nearest"):
        expect(tab.page.locator(part)).to_contain_text("bean (garden#Bean)")
        expect(tab.page.locator(part)).to_contain_text("bean (pulses#Bean)")
