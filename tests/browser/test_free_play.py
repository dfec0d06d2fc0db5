"""Free play, spoken calls and the only legal card, on a phone."""

from playwright.sync_api import expect

from engine.rules import house_rules
from games.models import MadeBy, Move
from tests.engine.test_free_play import DEAL

from .axe import serious_faults
from .pages import action, has_result, move, open_dialog, play_on, until, wait_until_live
from .positions import FIRST_TRICK, HOKM, dealt, log_of

FREE = house_rules("classic", free_play=True)
VOICE = """
window.spoken = [];
SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-US" }, { lang: "ar-SA" }];
speechSynthesis.speak = ({ text, voice }) => text && spoken.push([text.replace(/\\p{M}/gu, ""), voice.lang]);
"""


def test_a_player_picks_a_card_calls_qayd_and_looks_at_the_hand(site):
    table = dealt(f"{HOKM}, 0 AS, 1 TC, 2 JS, 3 7S", rules=FREE, deck=DEAL)
    caller, other = site.seated(table, 2), site.seated(table, 1)
    action(caller, "qayd").tap()
    expect(other.get_by_text("is looking for a foul")).to_be_visible()
    caller.get_by_role("button", name="Cancel").tap()
    expect(other.get_by_text("is looking for a foul")).to_be_hidden()
    action(caller, "qayd").tap()
    expect(action(caller, "confirm-qayd")).to_be_disabled()
    caller.get_by_role("radio", name="Ten of clubs").check()
    assert serious_faults(caller) == []
    action(caller, "confirm-qayd").tap()
    until(lambda: "2 qayd:TC" in log_of(table))
    open_dialog(other, "tally-dialog")
    action(other, "last-sheet").tap()
    expect(other.locator("#last-sheet").get_by_text("A revoke")).to_be_visible()
    other.locator('#last-sheet [data-action="show-hand"]').tap()
    expect(other.locator("#hand-dialog .dealt [data-card]")).to_have_count(32)
    expect(other.locator('#hand-dialog [data-foul] [data-card="TC"]')).to_be_visible()
    assert serious_faults(other) == []


def test_someone_who_taps_any_card_finishes_a_match_and_is_caught(site):
    page = site.visitor(locale="ar")
    page.goto("/")
    action(page, "choices").tap()
    page.locator('[data-preset="classic"] summary').tap()
    page.locator('[name="classic"][value="free_play"]').check()
    page.locator('[name="level"][value="expert"]').check()
    action(page, "play-bots").tap()
    wait_until_live(page)
    play_on([page], lambda: has_result([page]))
    moves = Move.objects.filter(match__table__slug=page.url.split("/")[-2])
    assert moves.filter(token__startswith="qayd:", made_by=MadeBy.BOT).exists()


def test_calls_are_spoken_only_after_a_tap_and_only_if_wanted(site):
    table = dealt("0 pass")
    page, play = site.seated(table, 2, script=VOICE), site.others(table, (0, 1, 3))
    play("1 pass")
    move(page, "hokm").tap()
    until(lambda: page.evaluate("spoken") == [["حكم", "ar-SA"]])
    page.evaluate("preferences.set('spokenCalls', false)")
    play("3 sun")
    expect(page.locator("#hand [data-card]")).to_have_count(8)
    assert len(page.evaluate("spoken")) == 1


def test_the_only_legal_card_plays_itself_if_asked_to(site):
    table = dealt(f"{HOKM}, {FIRST_TRICK}, 0 7D, 1 KD, 2 AD, 3 8D, 2 QS, 3 9S")
    site.seated(table, preferences={"onlyCard": True})
    until(lambda: log_of(table)[-1] == "0 TS")
