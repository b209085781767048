from playwright.async_api import expect

from pursuit.language.updating import as_foundry_file
from tests.browser.pages import click
from tests.language import pseudo
from tests.language.pseudo import accented
from tests.scripts import setup


async def test_open_pages_follow_a_change_of_language_and_keep_what_was_typed(pages):
    table = pages.host.table(pages.key)
    table.configure({"typed_dice": True})
    pages.send("start", setup=setup(ruleset="slots"))
    console, phone, overlay = await pages.console(), await pages.phone("ada"), await pages.overlay()
    words = as_foundry_file(pseudo.CODE, pseudo.catalog())
    for page in (console, phone, overlay):
        await page.route("**/lang/de.json", lambda route: route.fulfill(body=words))
    await click(console, "Prepare")
    await click(console, "New deck")
    await console.get_by_label("Name of the deck").fill("Sewers")
    await phone.locator("[data-die]").fill("8")

    table.configure({"language": pseudo.CODE})
    await expect(console.locator("nav [aria-current]")).to_have_text(accented("Prepare"))
    await expect(console.get_by_label(accented("Name of the deck"))).to_have_value("Sewers")
    await expect(phone.get_by_label(accented("What happened"))).to_be_visible()
    await expect(phone.locator("[data-die]")).to_have_value("8")
    await expect(overlay).to_have_title(accented("Pursuit overlay"))
    for page in (console, phone, overlay):
        await expect(page.locator("html")).to_have_attribute("lang", pseudo.CODE)
