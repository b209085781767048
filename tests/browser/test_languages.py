"""A ready-made chase is played in each language, and every word on every screen is one of that language's."""

import re
from functools import cache

import pytest
from playwright.async_api import expect

from pursuit.language import Language, in_language, tr, tr_as
from pursuit.language.catalogues import CODES, ENGLISH, catalogue, locale_of, name_of
from pursuit.language.story import STORY
from pursuit.sheets.readers import READERS
from pursuit.views.audience import Audience
from tests.browser.game import live_card, picture, round_window, until
from tests.browser.pages import ADA, click

pytestmark = pytest.mark.parametrize("code", [code for code in CODES if code != ENGLISH])

CHASE = "The Crypt of Saint Orm"
READ = """(scope) => {
  const texts = [];
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return texts.push(node.data);
    if (node.matches?.("style, script, code, [data-action=close]")) return;
    texts.push(...["aria-label", "title", "placeholder", "alt", "label"].map((n) => node.getAttribute?.(n) ?? ""));
    for (const child of [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]) read(child);
  };
  document.querySelectorAll(scope).forEach(read);
  return texts;
}"""
CUT = """() => {
  const faults = [...document.querySelectorAll("button, summary, h1, h2, h3, label, p")]
    .filter((each) => each.checkVisibility() && each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
    .filter((each) => getComputedStyle(each).textOverflow !== "ellipsis")
    .map((each) => each.textContent);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!holder.checkVisibility() || holder.getBoundingClientRect().width <= 1 || holder.closest(".unseen")) continue;
    for (const { 0: word, index } of text.data.matchAll(/(?<![/\\p{L}])\\p{L}{4,13}(?!\\p{L})/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.push(word);
    }
  }
  return faults;
}"""
"""Whatever runs out of its box, and any word that is broken between lines, unless it is a long compound."""


def words_of(text):
    """Those of three letters or more, leaving out addresses and paths."""
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\S*[/\\]\S*", "", text).casefold()))


@cache
def vocabulary(code):
    found = catalogue(code)
    texts = [*found.words.values(), *(form for forms, _ in found.plurals.values() for form in forms)]
    texts += [*locale_of(code).months["format"]["wide"].values(), *map(name_of, CODES), "Pursuit Foundry"]
    texts += [reader.title for reader in READERS.values()]
    return words_of(re.sub(r"\{[^}]*}|/", " ", " ".join(texts)))


def headline(now):
    """What every screen shows, once it has caught up."""
    card = now.answer(Audience.PUBLIC)["view"]["cards"][-1]
    return card["title" if card["live"] else "subtitle"]


@pytest.fixture
def check(code):
    """Reads one screen. The test fails at its end, with the faults of all its screens."""
    faults = {}

    async def read(page, name, scope="title, body"):
        await picture(page, f"{code}-{name}")
        texts = await page.evaluate(READ, scope)
        assert sum(map(len, texts)) > 40, name
        faults.update({text: (name, strange) for text in texts if (strange := words_of(text) - vocabulary(code))})
        faults.update(dict.fromkeys(await page.evaluate(CUT), (name, "does not fit")))
        if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults[name] = "too wide"

    yield read
    assert not faults, "\n".join(map(str, faults.items()))


@pytest.fixture
def say(code):
    def said(text, context=None):
        with in_language(Language(code)):
            return tr_as(context, text) if context else tr(text)

    return said


@pytest.mark.usefixtures("as_installed")
async def test_in_the_console_on_a_phone_and_on_stream(pages, code, say, check):
    pages.locale = f"{code}-BE"
    console = await pages.console()
    await console.get_by_role("radio", name=say(CHASE, STORY)).click()
    await expect(console.get_by_text("%").first).to_be_visible()
    await check(console, "gallery")
    await click(console, say("Numbers and options"))
    await check(console, "numbers")
    # Tuning runs against the clock, so it would not always give the same chase.
    await console.locator(".pursuit-options [name=difficulty]").fill("1")
    await click(console, say("Start the chase"))
    await expect(console.locator(".pursuit-card[data-live]")).to_be_visible()

    pages.locale = "en-US"
    phone, overlay = await pages.phone(ADA), await pages.overlay()
    await phone.locator("button[data-command=take]").first.click()
    await until(lambda: pages.now.seq == 2)
    while True:
        seq = pages.now.seq
        for name, page in {"console": console, "phone": phone, "overlay": overlay}.items():
            await expect(page.get_by_text(headline(pages.now)).first).to_be_attached()
            await check(page, f"{name}-{seq}")
        if pages.chase.over:
            break
        await console.locator("button[data-command=advance]").first.click()
        await until(lambda seq=seq: pages.now.seq > seq)

    for tab in ("foundry", "players", "stream", "table", "help", "recaps"):
        await console.locator(f"nav [value={tab}]").click()
        await expect(console.locator(f"main[data-tab={tab}]")).to_be_visible()
        await check(console, tab)
    await click(console, say(CHASE, STORY))
    await expect(console.locator("dialog[open]")).to_contain_text(say("How it ended"))
    await check(console, "recap")
    await console.keyboard.press("Escape")
    await console.locator("nav [value=prepare]").click()
    await expect(console.locator("main[data-tab=prepare]")).to_be_visible()
    await check(console, "prepare")
    await console.get_by_role("button", name=re.compile(re.escape(say(CHASE, STORY)))).first.click()
    await expect(console.locator(".pursuit-route-map")).to_be_visible()
    await check(console, "editor")


async def test_in_foundry(game, code, say, check):
    game.set_scene(slasher=say("The Woodsman", STORY))
    referee, pat = await game.referee(language=code), await game.tabs.open(game.pat, language=code)
    ours = "[id^=pursuit-], .pursuit-card, .pursuit-strip, .pixi-text, #notifications"
    dialog = await game.draft(referee)
    await dialog.get_by_role("radio", name=say(CHASE, STORY)).click()
    await check(referee.page, "foundry-start", ours)
    await click(dialog, say("Start the chase"))
    await live_card(pat).or_(round_window(pat)).locator("button[data-command=take]:visible").first.click()
    await until(lambda: game.now.seq == 2)
    while not game.now.state.record.over:
        game.send("advance")
        for name, tab in {"referee": referee, "player": pat}.items():
            await expect(tab.page.locator("#chat")).to_contain_text(headline(game.now))
            await check(tab.page, f"foundry-{name}-{game.now.seq}", ours)
