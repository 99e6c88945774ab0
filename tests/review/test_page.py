"""The report and the review page in Chromium, worked by keyboard."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.review.example import MARKUP, TR, annotate_markup, decision, serving, write_entry
from tests.support import run


@pytest.fixture
def review(page, mapping):
    with serving(mapping) as server:
        page.goto(server.url)
        page.keyboard.press("q")  # from the queue to the whole schema
        yield page
        page.close()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#progress")).to_have_text("Saved")


def go_to(page, name):
    press(page, "/")
    page.keyboard.type(name)
    press(page, "Enter")
    expect(page.locator("#heading h2")).to_have_text(name)


def find(page, *texts):
    """Search the ontology, going through each term but the last, without waiting for any result."""
    press(page, "s")
    for text in texts[:-1]:
        page.keyboard.type(text)
        press(page, "Tab")
    page.keyboard.type(texts[-1])
    press(page, "Enter")
    expect(page.locator("dialog")).to_be_hidden()
    saved(page)


def term_under_cursor(page):
    return page.locator(".option[aria-current=true] .term").get_attribute("title")


def test_decisions_by_keyboard_reach_the_mapping_file_and_the_java(page, mapping):
    write_entry(mapping, "Segment/Carrier", "unresolved  # ask the operators")
    command = [sys.executable, "-m", "st4rt_annot", "review", mapping, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page.goto(process.stdout.readline().strip())
            press(page, "q")
            go_to(page, "Segment")
            find(page, "leg")
            go_to(page, "Segment/Source")
            find(page, "departure", "stop place", "station code")
            go_to(page, "TrainSegment/Train")
            press(page, "2")
            second = term_under_cursor(page)
            press(page, "Enter")
            go_to(page, "Segment/Carrier")
            press(page, "n")
            go_to(page, "PreBooking/Comment")
            press(page, "c")
            page.keyboard.type("Not in use")
            press(page, "Enter", "i")
            go_to(page, "Passenger/Name")
            press(page, "f")
            saved(page)
            go_to(page, "Segment/Source")
            expect(page.locator("#java")).to_contain_text('propertyName = "tr:stationCode"')
            previewed = page.locator("#java").text_content()
        finally:
            process.terminate()
    assert process.returncode == 0

    text = mapping.read_text()
    assert "  Segment: tr:Leg\n" in text
    assert "  Segment/Carrier: none  # ask the operators\n" in text
    assert "  PreBooking/Comment: {status: ignored, note: Not in use}\n" in text
    assert "  Passenger/Name: flatten\n" in text
    assert decision(mapping, "Segment/Source").route == (TR + "departure", TR + "stopPlace", TR + "stationCode")
    assert decision(mapping, "TrainSegment/Train").route[-1] == second
    run("generate", mapping, "--out", mapping.parent)
    segment, train = (next(mapping.parent.rglob(f"{name}.java")).read_text() for name in ("Segment", "TrainSegment"))
    assert '@RdfsClass("tr:Leg")' in segment
    for name in ("departure", "stopPlace", "stationCode"):
        assert f'propertyName = "tr:{name}"' in segment
    for annotation in re.findall(r"@Rdf.*", previewed):
        assert annotation in segment
    assert f'"{second.replace(TR, "tr:")}"' in train


def test_the_queue_can_be_worked_off_without_waiting_for_the_server(page, mapping):
    with serving(mapping) as server:
        held = []
        page.route("**/act", lambda route: held.append(route), times=1)
        page.goto(server.url)
        names = []
        for _ in range(3):
            names.append(page.locator("#heading h2").text_content())
            press(page, "n")

        assert len(set(names)) == 3
        expect(page.locator("#progress")).to_have_text("Saving…")
        held[0].continue_()
        saved(page)
        page.close()
    assert mapping.read_text().count(": none\n") == 3


def test_rejecting_and_undoing(review, mapping):
    before = mapping.read_text()
    go_to(review, "Passenger/BirthDate")
    first = term_under_cursor(review)

    press(review, "r")
    saved(review)
    assert term_under_cursor(review) != first
    assert decision(mapping, "Passenger/BirthDate").rejected == ((first,),)

    press(review, "Escape", "End", "u")
    saved(review)
    expect(review.locator("#heading h2")).to_have_text("Passenger/BirthDate")
    assert mapping.read_text() == before


def test_a_whole_type_is_accepted_and_undone_as_one_step(review, mapping):
    keys = ["Seat", "Seat/@Passenger", "Seat/@Coach", "Seat/@Number"]
    before = mapping.read_text()
    go_to(review, "Seat/@Coach")

    press(review, "A")
    for key in keys:
        if review.locator("input:focus").is_checked() == (key == "Seat/@Passenger"):
            press(review, "Space")
        press(review, "ArrowDown")
    press(review, "Enter")
    saved(review)
    assert [decision(mapping, key).status == "confirmed" for key in keys] == [True, False, True, True]

    press(review, "u")
    saved(review)
    assert mapping.read_text() == before


def test_a_decision_that_cannot_apply_is_explained_and_taken_back(review):
    go_to(review, "PreBooking/Passenger")
    status = review.locator(".status").text_content()

    press(review, "f")

    expect(review.locator("#alert")).to_contain_text("it repeats")
    review.locator("#alert .link").click()
    expect(review.locator(".status")).to_have_text(status)


def test_after_a_change_from_outside_the_page_offers_to_reload(review, mapping):
    write_entry(mapping, "Seat", "none")
    edited = mapping.read_bytes()

    press(review, "i")

    expect(review.locator("#alert")).to_contain_text("Nothing was overwritten")
    assert mapping.read_bytes() == edited
    review.get_by_role("button", name="Reload").click()
    expect(review.locator("#only-none")).to_have_text("No counterpart1")


def test_previews_follow_the_candidate(review):
    go_to(review, "TrainSegment/Train")
    press(review, "3")
    term = term_under_cursor(review).replace(TR, "tr:")

    expect(review.locator("#java")).to_contain_text(term)
    expect(review.locator("#result .turtle")).to_contain_text(term)
    press(review, "t")
    expect(review.locator("dialog .turtle")).to_contain_text("K7Q2MX")


def test_the_report_works_offline_and_cannot_be_edited(page, mapping):
    write_entry(mapping, "Segment/ArrivalTime", f"{{property: {TR}scheduledTime, links: [{TR}arrival]}}")
    write_entry(mapping, "Segment/Carrier", "ignored")
    run("annotate", "--out", mapping.parent)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((mapping.parent / "report.html").as_uri())

    expect(page.locator(".card h2")).to_have_text(
        ["Coverage", "Needs a decision", "Would be lost", "Since the last run"]
    )
    press(page, "ArrowLeft")
    expect(page.locator(".row")).to_have_count(1)
    page.get_by_role("button", name="Ignored, so dropped").click()
    expect(page.locator(".row .source")).to_have_text(["Segment/Carrier"])
    page.get_by_role("button", name="Schema", exact=True).click()
    page.locator("#only-confirmed").click()
    press(page, "n", "Enter")

    expect(page.locator(".row .source")).to_have_text(["Segment/ArrivalTime"])
    expect(page.locator(".status")).to_have_text("Confirmed")
    expect(page.locator(".chain .edge")).to_have_text(["arrival", "scheduledTime"])
    expect(page.locator("#java")).to_contain_text("tr:scheduledTime")
    expect(page.locator("#actions")).to_be_hidden()
    assert requests == [(mapping.parent / "report.html").as_uri()]


def test_the_address_leads_back_to_the_row(page, annotated):
    page.goto((annotated.parent / "report.html").as_uri())
    go_to(page, "Seat/@Coach")
    page.wait_for_url(re.compile("Coach"))

    page.reload()

    expect(page.locator("#heading h2")).to_have_text("Seat/@Coach")


@pytest.mark.parametrize("width", [360, 900])
def test_a_narrow_window_does_not_scroll_sideways(review, width):
    review.set_viewport_size({"width": width, "height": 700})
    go_to(review, "Segment/DepartureTime")
    expect(review.locator("#java")).to_be_visible()

    assert review.evaluate("document.documentElement.scrollWidth") <= width


def test_markup_shows_as_text(page, tmp_path):
    mapping = annotate_markup(tmp_path)

    def check(*places):
        for selector, word in places:
            expect(page.locator(selector).first).to_contain_text(f"{word} {MARKUP}")
        expect(page.locator("img, b")).to_have_count(0)

    page.goto((mapping.parent / "report.html").as_uri())
    press(page, "End")
    check((".documentation", "documented"), (".definition", "labelled"), (".definition", "defined"))
    with serving(mapping) as server:
        page.goto(server.url)
        page.get_by_role("button", name="Schema", exact=True).click()
        press(page, "End", "c")
        page.keyboard.insert_text(f"noted {MARKUP}")
        press(page, "Enter")
        saved(page)
        expect(page.locator("#result .turtle")).to_contain_text("</script><img")
        check((".values", "private"), (".note", "noted"))
        press(page, "s")
        check(("#found .definition", "defined"))
        page.close()
