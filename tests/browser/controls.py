"""Getting at the controls that are a step further in. `place` is the console, or a page or window of Foundry's."""

import re

from playwright.async_api import expect


def named(start):
    return re.compile(f"^{re.escape(start)}")


async def _form(place):
    """Go to the start form, if the last chase is in its place. Says whether its numbers are showing."""
    new, start = (place.get_by_role("button", name=name, exact=True) for name in ("New chase", "Start the chase"))
    await expect(new.or_(start)).to_be_visible()
    if await new.is_visible():
        await new.click()
        await expect(start).to_be_visible()
    return await place.locator(".pursuit-numbers").is_visible()


async def gallery(place):
    """Go to the start form's first step."""
    if await _form(place):
        await place.get_by_role("button", name="Back to the chases").click()


async def numbers(place):
    """Go to the start form's numbers and options."""
    if not await _form(place):
        await place.get_by_role("button", name="Numbers and options").click()


async def choose(place, name):
    """Pick a chase, or a ground to improvise on, and go on to its numbers."""
    await gallery(place)
    await place.get_by_role("radio").and_(place.locator(f'[value="{name}"]')).click()
    await numbers(place)


def chosen(place):
    """The name over the party."""
    return place.locator(".pursuit-chosen h2")


def face(place, name):
    return place.locator(".pursuit-lineup > li").filter(has_text=name)


async def more_tools(place):
    """Open the fold on the desk, if that has one."""
    await expect(place.locator(".pursuit-usual")).to_be_visible()
    for shut in await place.locator(".pursuit-tools > details:not([open]) > summary").all():
        await shut.click()


async def tool(place, name):
    """Click one of the desk's buttons, in view or not."""
    await more_tools(place)
    await place.locator(":is(.pursuit-usual, .pursuit-tools)").get_by_role("button", name=named(name)).first.click()
