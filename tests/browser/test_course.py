"""Token layout, on seeded random maps."""

import random
from itertools import combinations

from pursuit.web.app import serving

LAY_OUT = """async (trials) => {
  const { layOut, planCourse } = await import("/foundry/scripts/course.mjs");
  return trials.map(({ map, pursuers, runners }) => {
    const course = planCourse(map, pursuers, runners, 7, 6);
    return { course, spaces: layOut(map, course, pursuers, runners) };
  });
}"""


def trial(chance):
    size = [chance.randint(12, 60), chance.randint(12, 60)]

    def piece(most):
        side = chance.randint(1, most)
        return {"at": [chance.randint(-3, each) for each in size], "size": [side, side], "place": chance.randint(0, 7)}

    crowd = chance.random() < 0.2
    runners = [piece(1 if crowd else 2) for _ in range(50 if crowd else chance.randint(1, 5))]
    return {"map": size, "pursuers": [piece(3) for _ in range(chance.randint(0, 3))], "runners": runners}


async def test_tokens_stay_on_the_map_apart_and_in_order(browser, host):
    chance = random.Random(7)
    trials = [trial(chance) for _ in range(300)]
    async with serving(host, "127.0.0.1", 0) as url:
        page = await browser.new_page()
        await page.goto(url)
        results = await page.evaluate(LAY_OUT, trials)

    for given, result in zip(trials, results, strict=True):
        pieces = list(zip(result["spaces"], given["pursuers"] + given["runners"], strict=True))
        spaces = [(x + dx, y + dy) for (x, y), p in pieces for dx in range(p["size"][0]) for dy in range(p["size"][1])]
        assert len(set(spaces)) == len(spaces)
        assert all(0 <= x < given["map"][0] and 0 <= y < given["map"][1] for x, y in spaces)
        if len(given["runners"]) <= 5:
            axis, sign = result["course"]["axis"], -1 if result["course"]["reversed"] else 1
            backs = [
                (p["place"], sign * at[axis] - (sign < 0) * p["size"][axis])
                for at, p in pieces[len(given["pursuers"]) :]
            ]
            assert all((a[0] < b[0]) == (a[1] < b[1]) for a, b in combinations(backs, 2))
