"""What the pages hand to the voice, to a screen reader, and to the speaker."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.daemon import until
from tests.web.seats import button, prompt, tap, touch

pytestmark = [pytest.mark.browser, pytest.mark.slow]

#: The table's virtual clock stands still while the page's runs, so this sets each event's age.
EVENT_AGE = """
window.late = false;
const parse = JSON.parse;
JSON.parse = (text) => {
    const message = parse(text);
    if (message?.type === "event") message.at += late ? -3600 : 3600;
    return message;
};
"""

#: A test machine has no voices. These never finish a sentence, so any queue would show.
VOICES = """
window.said = [];
window.queue = [];
window.voices = [
    { name: "cloud", lang: "en-GB", localService: false, default: true },
    { name: "français", lang: "fr-FR", localService: true },
    { name: "own", lang: "en-GB", localService: true },
];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.assign(speechSynthesis, {
    getVoices: () => voices,
    cancel: () => queue.splice(0),
    speak(utterance) { queue.push(utterance); said.push([utterance.voice.name, utterance.text]); },
});
"""

SPEAKER = """
window.shakes = 0;
window.tones = 0;
navigator.audioSession = { type: "auto" };
navigator.vibrate = () => shakes++;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () { tones++; start.call(this); };
Date.now = () => 915148800000;
"""

PLAYERS = "press 1; name 1 Ann; press 2; name 2 Ben"


def test_what_the_voice_says_in_a_game_of_each_kind(table):
    guests = table(PLAYERS, '[adigma]\nsquares = ["gain 2"]\n[die]\nrounds = 1')
    tv = guests.tv(script=VOICES + EVENT_AGE)
    silent = guests.phone({1: "Ann"}, script=VOICES)

    def says(script, pattern):
        tv.evaluate("said.length = 0")
        guests.play(script)
        heard = until(
            lambda: (now := tv.evaluate("said")) and re.search(pattern, now[-1][1]) and now
        )
        assert {voice for voice, _text in heard} == {"own"}
        assert tv.evaluate("queue.length") == 1
        return " ".join(text for _voice, text in heard)

    tap(tv, "Read aloud")
    says("keys 1 ##3; keys 2 3", "^Ben challenges Ann for envelope 3")
    says("wait 30", "^Time is up.*Ben")
    says("keys 1 1245; press 1", "Ann")
    says("keys 1 0#; keys 2 5#; press 1; keys 1 1#; press 1; press roll", "Ann.*2 coins")
    says("keys 1 #12345; press 1; keys 1 0#; keys 2 5#; press 1; keys 1 1#; press 1", "Ann wins")

    rolled = says("keys 1 *2#3; keys 2 6; chance 6; press 1", "Ben wins")
    assert re.findall(r"\d", rolled) == ["6"]  # and not Ann's guess

    says("keys 1 *3#", "Ann.s turn")
    says("keys 1 12#", "Ben.s turn")
    says("press menu; keys 1 *5#*4#", "Ann.s turn")
    says("chance 2; chance 3; press roll", "Ann.* 5")
    says("press 1", "Ben.s turn")
    says("wait 60", "Ben")

    tv.evaluate("late = true; said.length = 0")
    guests.play("press 2")
    expect(tv.locator(".headline")).to_contain_text("Ann")
    tv.evaluate("new Promise((later) => setTimeout(later, 200))")  # after the page's own timer
    assert tv.evaluate("said") == []
    assert silent.evaluate("said") == []


def test_a_device_with_only_network_voices_says_so_and_stays_silent(table):
    phone = table().phone({1: "Ann"}, script=f"{VOICES}; voices.pop();")
    tap(phone, "Options")
    touch(phone.get_by_role("switch", name="Read aloud"))
    expect(phone.get_by_role("status").first).to_contain_text("no voice of its own")
    expect(phone.get_by_role("switch", name="Read aloud")).not_to_be_checked()
    assert phone.evaluate("said") == []


def reach(page, name):
    """Tab to a button, as a screen reader's user would swipe to it, and press it."""
    target = button(page, name)
    expect(target).to_be_enabled()
    for _press in range(60):
        if target.evaluate("(each) => each === document.activeElement"):
            page.keyboard.press("Enter")
            return target
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def test_a_screen_reader_hears_prompts_and_results_and_keeps_its_place(table):
    def hears(words):
        regions = phone.locator("[aria-live], #news")
        expect(regions.filter(has_text=re.compile(words)).first).to_be_attached()

    guests = table("press 2; name 2 Ben")
    phone = guests.phone(script=EVENT_AGE)
    reach(phone, re.compile("^Seat 1"))
    expect(phone.get_by_label("Your name")).to_be_focused()
    phone.keyboard.type("Ann\n")
    reach(phone, "The Die")
    reach(phone, "Start The Die")
    hears("What will the die show")
    guess = reach(phone, "Guess 4")
    guests.until(lambda view: view.scene.players[0].answered)
    guests.play("keys 2 1; chance 4")
    expect(button(phone, "Roll the die")).to_be_enabled()
    expect(guess).to_be_focused()
    roll = reach(phone, "Roll the die")
    hears("4.*Ann")
    expect(roll).to_be_focused()

    guests.play("press menu; keys 1 *5#*4#; chance 6; chance 5")
    roll = reach(phone, "Roll 2d6")
    hears("Ann.*11")
    expect(roll).to_be_focused()
    reach(phone, re.compile("End my turn"))
    hears("Ben.s turn")
    assert phone.evaluate("document.activeElement.closest('main') !== null")


def test_a_challenged_phone_sounds_shakes_and_counts_by_the_tables_clock(table):
    guests = table(f"{PLAYERS}; keys 1 ##")
    phone = guests.phone({1: "Ann"}, script=SPEAKER)
    tap(phone, "Take envelope 3")
    expect(button(phone, "Let go of envelope 3")).to_be_visible()
    phone.evaluate("tones = shakes = 0")
    guests.play("keys 2 3")
    until(lambda: phone.evaluate("tones > 0 && shakes > 0"))
    assert phone.evaluate("navigator.audioSession.type") == "playback"

    guests.play("wait 27.4")
    phone.evaluate("dispatchEvent(new Event('pageshow'))")  # virtual time leaps, as sleep does
    expect(phone.get_by_role("timer")).to_have_text(re.compile("^[0-3]$"))
    prompt(phone).to_contain_text("challenges you")


_HOLDS_THE_SCREEN = """() => {
    const video = document.querySelector("video");
    const kinds = video?.srcObject.getTracks().map((track) => track.kind).sort().join();
    return kinds === "audio,video" && !(video.paused || video.muted || video.loop);
}"""


def test_a_phone_on_plain_http_plays_a_video_with_sound_to_stay_awake_during_a_game(table):
    guests = table("press 1; keys 1 2")
    phone = guests.phone({1: "Ann"})
    assert phone.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False, False]
    tap(phone, "Options", "Back to the game")
    expect(phone.locator("video")).to_have_js_property("paused", True)
    guests.play("keys 1 #")
    until(lambda: phone.evaluate(_HOLDS_THE_SCREEN))

    tap(phone, "Options")
    for paused in (True, False):
        touch(phone.get_by_role("switch", name="Keep the screen on"))
        expect(phone.locator("video")).to_have_js_property("paused", paused)
    guests.play("keys 1 1; press 1; press menu; keys 1 *5#")
    expect(phone.locator("video")).to_have_js_property("paused", True)
