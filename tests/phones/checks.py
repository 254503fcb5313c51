"""What must hold for a page at any moment of any game."""

from tests.web.daemon import until

#: Notes the latest view that the page has been handed, so that a test can wait for it.
WATCH_VIEWS = """
const parse = JSON.parse;
JSON.parse = (text) => {
    const message = parse(text);
    if (message?.seats && message.phase) window.lastView = message;
    return message;
};
"""

_CAUGHT_UP = """async ([ids, game]) => {
    const now = window.lastView?.seats.map((seat) => seat.question_id);
    if (String(now) !== String(ids)) return false;
    await import(`/static/games/${game}/pages.js`);
    await new Promise((drawn) => setTimeout(drawn, 20));
    return true;
}"""

# Only a name may be cut short, and names are in <bdi>.
_LAYOUT_FAULTS = """(isPhone) => {
    const faults = [];
    const root = document.documentElement;
    const about = (each) => `${each.className || each.localName}: ${each.textContent.slice(0, 40)}`;
    if (root.scrollWidth > visualViewport.width + 1) faults.push("the page scrolls sideways");
    if (document.querySelector(".scoreboard") && root.scrollHeight > innerHeight) faults.push("the page scrolls");
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const [text, holder] = [texts.currentNode, texts.currentNode.parentElement];
        if (holder.closest("bdi, .unseen, svg, select, textarea") || !holder.checkVisibility()) continue;
        const range = new Range();
        range.selectNode(text);
        const box = range.getBoundingClientRect();
        for (let each = holder; each !== root; each = each.parentElement) {
            if (getComputedStyle(each).overflowX === "auto") break;
            const bounds = getComputedStyle(each).overflow !== "visible" || each.matches("button, header");
            const frame = each.getBoundingClientRect();
            const out = box.right > frame.right + 1 || box.left < frame.left - 1 || box.bottom > frame.bottom + 4;
            if (bounds && out) faults.push(`cut off: ${about(holder)}`);
        }
        for (const word of text.data.matchAll(/\\p{L}\\p{Ll}{2,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(`broken word: ${word[0]}`);
        }
    }
    for (const each of isPhone ? document.querySelectorAll("main button") : []) {
        const { width, height, bottom } = each.getBoundingClientRect();
        if (each.checkVisibility() && Math.min(width, height) < 43) faults.push(`too small to tap: ${about(each)}`);
        const isMain = each.matches(".big:not([data-not-yet]), .action.brass");
        if (isMain && bottom > innerHeight) faults.push(`out of view: ${about(each)}`);
    }
    return faults;
}"""  # noqa: E501

_WORDS = """() => {
    const labelled = document.querySelectorAll("[aria-label], [title], [alt], [placeholder]");
    const labels = [...labelled].flatMap((each) =>
        ["aria-label", "title", "alt", "placeholder"].map((name) => each.getAttribute(name)));
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const words = [document.title, ...labels];
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        if (!parentElement.closest("noscript, kbd, option[lang]")) words.push(data);
    }
    return words.filter((text) => text?.trim());
}"""


def catch_up(page, site):
    """Waits until a page that runs `WATCH_VIEWS` shows the table, which a late tap may move on."""

    def state():
        view = site.view
        return [[seat.question_id for seat in view.seats], view.game]

    until(lambda: page.evaluate(_CAUGHT_UP, state()))


def layout_faults(page):
    return page.evaluate(_LAYOUT_FAULTS, "/seat" in page.url)


def words_on(page):
    """Every text and label, whether shown or for screen readers."""
    return page.evaluate(_WORDS)
