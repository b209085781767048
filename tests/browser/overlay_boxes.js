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

  const [WITH_STYLED_WORDS, PSEUDOS] = [".token, .odds, .kicker, .roll", ["::before", "::after"]];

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

      const { rows, scene } = view.cards.at(-1);
      const smallest = 12 * Math.min(1, look.scale / 100) - 0.01;
      for (const each of all("main *, .frame *")) {
        const worded = [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
        for (const pseudo of [...(worded ? [null] : []), ...(each.matches(WITH_STYLED_WORDS) ? PSEUDOS : [])]) {
          const { fontSize, content } = getComputedStyle(each, pseudo);
          if (parseFloat(fontSize) < smallest && (!pseudo || /^".+"$/.test(content)))
            fault(`${name(each)}${pseudo ?? ""} is only ${fontSize}`);
        }
      }

      const homes = {
        ".name, .standing, .odds, .value": ".plate",
        ".words > *": ".banner",
        ".where, .situation, .kicker": "header",
        ".story": "footer",
        ".way p": ".way",
        ".ends span, .mark span, .place span": ".lane",
        ".step > span": ".trail",
      };
      for (const [selector, home] of Object.entries(homes)) {
        for (const text of all(selector).filter((each) => each.textContent)) {
          const size = parseFloat(getComputedStyle(text).fontSize);
          const { left, right } = ink(text);
          const room = box(text.closest(home));
          if (left < room.left - 1 || right > room.right + 1 || !within(ink(text), room, size / 2))
            fault(`${name(text)} spills out of ${home}`);
        }
      }
      for (const each of all(".banner, .token, .plate, .way, .dice"))
        if (!within(box(each), main, 1)) fault(`${name(each)} is outside`);
      for (const selector of [
        ".token, .banner, .plate, .way, .place span, .dice, .story, .ends, .where, .situation",
        ".ends span, .mark span",
        ".name, .standing, .tag, .odds",
      ])
        all(selector).forEach((one, index, list) => {
          for (const other of list.slice(0, index))
            if (overlap(box(one), box(other))) fault(`${name(one)} covers ${name(other)}`);
        });

      const plates = all(".name").map((each) => each.textContent);
      if (new Set(plates).size !== rows.length) fault(`the plates read ${plates}`);
      scene.cast.forEach(({ name: whole }, index) => {
        if (!plates[index].split(" ").every((word) => whole.includes(word))) fault(`${whole} reads ${plates[index]}`);
      });
      const placed = scene.cast.filter(({ id, along }) => along !== null && scene.lanes.some(({ who }) => who.includes(id)));
      const tokens = all(".token").map((each) => each.textContent);
      if (new Set(tokens).size !== placed.length) fault(`the tokens read ${tokens}`);
      if (all(".goal").length !== scene.lanes.length) fault("a goal is hidden");
      if (all(".way").length !== scene.lanes.flatMap(({ ways }) => ways).length) fault("a signpost is hidden");
      for (const door of all(".door"))
        for (const token of door.parentElement.querySelectorAll(".token"))
          if (box(token).right > box(door).left + 1 !== ["escaped", "arrived"].includes(token.dataset.state))
            fault(`${name(token)} is on the wrong side of the door`);
      for (const side of all(".side")) {
        const label = box(side.closest(".lane").querySelector(side.matches(".quarry") ? ".goal" : ".behind"));
        const middle = box(side).left + box(side).width / 2;
        if (middle < label.left || middle > label.right) fault(`${name(side)} is not above its name`);
      }
      all(".sky").map(box).forEach((sky, index, skies) => {
        if (index && sky.left - skies[index - 1].right > 0.1) fault("a slit between lanes");
      });
      if (events.some((event) => event.banner) && !all(".banner").length) fault("no banner");
    }
  }
  return { faults, widths: Object.fromEntries(Object.entries(widths).map(([look, seen]) => [look, [...seen]])) };
};
