// Draws each view in each layout, and lists whatever is cut, covered, too small to read or off screen.
async ({ answers, looks }) => {
  const { blank, configure, draw } = await import("../pages/overlay/stage.mjs");
  const track = document.querySelector(".pursuit-scene").shadowRoot;
  const all = (selector) =>
    [...document.querySelectorAll(selector), ...track.querySelectorAll(selector)].filter(
      (each) => each.checkVisibility({ visibilityProperty: true }) && each.getBoundingClientRect().width,
    );
  const box = (each) => each.getBoundingClientRect();
  const ink = (each) => {
    const range = new Range();
    range.selectNodeContents(each);
    return range.getBoundingClientRect();
  };
  const name = (each) => `${each.className || each.tagName} "${each.textContent.slice(0, 30)}"`;
  const within = (a, b, slack) =>
    a.left >= b.left - slack && a.right <= b.right + slack && a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  const [faults, widths] = [[], {}];
  for (const look of looks) {
    for (const [label, { view, events }] of Object.entries(answers)) {
      const fault = (text) => faults.push(`${Object.values(look).join(" ")}, ${label}: ${text}`);
      blank();
      configure({ ...view.overlay, ...look }, true);
      draw(view, events, false);
      const main = box(document.querySelector("main"));
      (widths[Object.values(look).join(" ")] ??= new Set()).add(Math.round(main.width));
      if (!within(main, new DOMRect(0, 0, innerWidth, innerHeight), 1)) fault("off screen");

      const homes = {
        ".name, .standing": ".plate",
        ".words > *": ".banner",
        ".where, .situation, .kicker": "header",
        ".story": "footer",
        ".way p": ".way",
        ".ends span, .mark span, .place span": ".lane",
        "[data-here]": ".trail",
      };
      for (const [selector, home] of Object.entries(homes)) {
        for (const text of all(selector).filter((each) => each.textContent)) {
          const size = parseFloat(getComputedStyle(text).fontSize);
          const { left, right } = ink(text);
          const room = box(text.closest(home));
          if (left < room.left - 1 || right > room.right + 1 || !within(ink(text), room, size / 2))
            fault(`${name(text)} spills out of ${home}`);
          if (size < 9.5 * Math.min(1, look.scale / 100)) fault(`${name(text)} is only ${size.toFixed(1)} px`);
        }
      }
      for (const each of all(".banner, .token, .plate, .way, .dice"))
        if (!within(box(each), main, 1)) fault(`${name(each)} is outside`);
      for (const selector of [".token, .banner, .plate, .way, .place span, .dice, .story", ".ends span, .mark span"])
        all(selector).forEach((one, index, list) => {
          for (const other of list.slice(0, index))
            if (overlap(box(one), box(other))) fault(`${name(one)} covers ${name(other)}`);
        });
      for (const selector of [".name", ".token"]) {
        const texts = all(selector).map((each) => each.textContent);
        if (new Set(texts).size !== view.cards.at(-1).rows.length) fault(`${selector} reads ${texts}`);
      }
      if (all(".goal").length !== view.cards.at(-1).scene.lanes.length) fault("a goal is hidden");
      if (events.some((event) => event.banner) && !all(".banner").length) fault("no banner");
    }
  }
  return { faults, widths: Object.fromEntries(Object.entries(widths).map(([look, seen]) => [look, [...seen]])) };
};
