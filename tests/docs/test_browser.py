"""Plays the browser example in Chromium."""

import re
import subprocess
import sys

import pytest

from golf_engine import Deal, GameState, Level, MemoryStore, Profile, RuleSet
from golf_engine.solver import solve
from golf_engine.strategies import hint
from tests.helpers import ROOT, WIN_5, replay
from tests.pyodide import DIST, program

pytestmark = pytest.mark.heavy

SERVE = ROOT / "docs" / "examples" / "browser" / "serve.py"
LEVELS = [value for value in vars(Level).values() if isinstance(value, Level)]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE = 60_000  # milliseconds
FREEZE_FLIGHTS = """
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) { animate.apply(this, how).pause(); };
"""


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    program("npm")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    command = [sys.executable, SERVE, "--port", "0", "--site", site, "--dist", DIST or site]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            greeting = next(server.stdout) + next(server.stdout)
            yield re.search(r"http://127\.0\.0\.1:\d+/", greeting)[0]
        finally:
            server.kill()


@pytest.fixture
def visit(browser, address):
    """Opens the page in a new browser profile, which may hold a save."""
    contexts, errors = [], []

    def visit(save=None, script="", **device):
        stored = [] if save is None else [{"name": "golf-engine", "value": save}]
        origins = [{"origin": address.rstrip("/"), "localStorage": stored}]
        context = browser.new_context(storage_state={"origins": origins}, **device)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error))
        context.add_init_script(script)
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def save_of(level, deal, moves=()):
    store = MemoryStore()
    game = Profile.open(store).new_game(level, deal)
    for move in moves:
        game.apply(move)
    return store.read()


def stored(page):
    return page.evaluate("localStorage.getItem('golf-engine')")


def stored_game(page):
    return Profile.open(MemoryStore(stored(page))).game


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, move):
    return page.locator(f'[data-move="{move}"]')


def sees(page, text):
    page.get_by_text(text).filter(visible=True).first.wait_for()


def settle(page):
    page.wait_for_selector('body[aria-busy="false"]')


def start(page, level, number=""):
    page.get_by_label("Deal number").fill(str(number))
    page.locator(f'#levels [value="{level.name}"]').click()
    settle(page)


def make(page, move, how):
    """Clicks or taps a card, and waits until the move is saved."""
    before = stored(page)
    getattr(card(page, move), how)()
    page.wait_for_function("save => localStorage['golf-engine'] !== save", arg=before)


def shows(page, state):
    """Whether the cards on the page are those of `state`."""
    settle(page)
    labels = page.locator("#table g").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    return labels == re.findall(r'<g [^>]*aria-label="([^"]*)"', state.to_svg())


def test_a_golf_deal_is_won_and_enters_the_record(visit):
    page = visit(script=FREEZE_FLIGHTS)  # a card in flight must not take a click for the one below
    sees(page, "Loading Python")
    start(page, Level.HARD, "five")
    assert "five" in page.inner_text("#refusal")
    start(page, Level.HARD, 5)
    card(page, 1).click()
    sees(page, "JH does not fit on 9D")
    for move in WIN_5:
        make(page, move, "click")
    sees(page, "You won!")
    assert f"{stored_game(page).score.points:,}" in page.inner_text("#result")
    assert "1 of 1" in page.inner_text("#record")
    button(page, "Play again").click()
    settle(page)
    assert (stored_game(page).level, stored_game(page).move_count) == (Level.HARD, 0)


def test_tripeaks_goes_on_after_a_reload_on_a_phone(visit):
    level = Level.TRIPEAKS
    state = GameState.start(Deal.numbered(1, layout=level.layout), level.rules)
    moves = solve(state).moves
    page = visit(**PHONE)
    start(page, level, 1)
    for move in moves[:15]:
        make(page, move, "tap")
    seconds = int(stored_game(page).seconds) + 2
    page.wait_for_function(
        "seconds => document.querySelector('#meters :last-child dd').textContent"
        ".split(':').reduce((minutes, rest) => 60 * minutes + +rest) >= seconds",
        arg=seconds + 1,  # a tick reads the clock for the save a moment before it does to show it
    )
    page.reload()
    button(page, "Continue").tap()
    assert shows(page, replay(state, moves[:15]))
    assert stored_game(page).seconds >= seconds
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    for move in moves[15:]:
        make(page, move, "tap")
    sees(page, "You won!")


def test_every_level_is_played_by_keyboard(visit):
    page = visit()
    page.wait_for_selector("#chooser[open]")
    assert page.locator("#levels button").count() == len(LEVELS) == 8
    for level in LEVELS:
        page.get_by_label("Deal number").fill("5")
        page.locator(f'#levels [value="{level.name}"]').press("Enter")
        settle(page)
        before = stored_game(page).state
        for key in "h", "Enter":
            page.keyboard.press(key)
            settle(page)
        after = stored_game(page).state
        assert (after.rules, len(after.moves), shows(page, after)) == (level.rules, 1, True)
        if DIST:  # with the C, the page hints at full effort
            assert after.moves == (hint(before.view()),)
        for key, state in ("u", before), ("r", after):
            page.keyboard.press(key)
            assert shows(page, state)
        page.keyboard.press("n")
    start(page, Level.HARD, 5)
    for key in "ArrowLeft", *["ArrowRight"] * 6, "Enter", "d":
        page.keyboard.press(key)
        settle(page)
    assert list(map(str, stored_game(page).state.moves)) == ["6", "draw"]


def test_a_stuck_player_gets_advice_and_names_stay_text(visit):
    name = "<img src=x onerror=alert(1)>"
    level = Level(name, RuleSet.custom(name, RuleSet.STRICT.fits))
    state = GameState.start(Deal.numbered(5), level.rules)
    while state.legal_moves():
        state = state.apply(state.legal_moves()[-1])
    page = visit(save_of(level, state.deal, state.moves))
    button(page, "Continue").click()
    sees(page, "No moves are left")
    button(page, "Hint").click()
    sees(page, re.compile(r"Undo \d+ moves, and this deal can still be won"))
    button(page, "Give up").click()
    sees(page, "0 of 1")
    assert page.text_content("h1") == name
    assert page.text_content("#table svg > text").startswith(name)
    assert page.locator("img").count() == 0


def test_a_damaged_save_is_kept_until_the_player_erases_it(visit):
    damaged = save_of(Level.HARD, Deal.numbered(5))[:-20]
    page = visit(damaged)
    sees(page, "Your saved game cannot be opened")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        button(page, "Download it").click()
    assert download.value.path().read_text() == damaged
    button(page, "Play without saving").click()
    start(page, Level.HARD)
    sees(page, "will be lost when the page closes")
    page.reload()
    assert stored(page) == damaged
    button(page, "Erase it and start afresh").click()
    start(page, Level.NORMAL)
    assert stored_game(page).level == Level.NORMAL


def test_a_full_storage_is_reported_and_the_next_save_catches_up(visit):
    page = visit()
    start(page, Level.HARD, 5)
    before = stored(page)
    page.evaluate("""() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try {
                localStorage.setItem("ballast", (localStorage.ballast ?? "") + "x".repeat(size));
            } catch {}
        }
    }""")
    for _ in range(4):
        card(page, "draw").click()
        settle(page)
    sees(page, "storage is full")
    assert stored_game(page).state.deal == Profile.open(MemoryStore(before)).game.state.deal
    page.evaluate("localStorage.removeItem('ballast')")
    card(page, "draw").click()
    settle(page)
    assert (stored_game(page).move_count, page.inner_text("#warning")) == (5, "")


def test_a_forbidden_storage_is_reported_and_the_game_goes_on(visit):
    page = visit(
        script="""Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("Access is denied", "SecurityError"); },
        });"""
    )
    start(page, Level.HARD, 5)
    card(page, 6).click()
    sees(page, "This browser does not let the page save")
    page.wait_for_selector('[data-top][aria-label="Eight of clubs"]')


@pytest.mark.parametrize("told", [True, False], ids=["told by the browser", "not told"])
def test_a_second_tab_overwrites_nothing(visit, address, told):
    deaf = "addEventListener('storage', event => event.stopImmediatePropagation())"
    first = visit(script="" if told else deaf)
    start(first, Level.HARD, 5)
    second = first.context.new_page()
    second.goto(address)
    button(second, "Continue").click()
    card(second, 6).click()
    settle(second)
    theirs = stored(second)
    if not told:
        first.wait_for_function("save => localStorage['golf-engine'] === save", arg=theirs)
        card(first, "draw").click()
    sees(first, "This game has gone on in another tab")
    assert stored(second) == theirs
    button(first, "Continue here").click()
    button(first, "Continue").click()
    assert shows(first, stored_game(second).state)
    assert stored_game(first).move_count == 1
