// What the setup form does to a draft, apart from drawing it.
/** @import {Draft, Input, Json, RulesetForm, Side} from "./types.mjs" */

/** Participants' fields that say who they are, and that no rules read. */
const IDENTITY = ["id", "image", "ref"];

/** What each token in a pack keeps as its own. The pack's row lists these under `tokens`. */
const TOKENS_OWN = [...IDENTITY, "hp", "items"];

/**
 * @param {RulesetForm[]} rulesets
 * @param {string} name
 * @returns {RulesetForm}
 */
export const formNamed = (rulesets, name) => rulesets.find((form) => form.name === name) ?? rulesets[0];

/**
 * Gives a ruleset's boxes, with the choices that come from the setup's own options.
 * @param {Draft} draft
 * @param {string} [name] By default, the rules that are chosen.
 * @returns {RulesetForm}
 */
export function formOf({ rulesets, setup }, name = setup.ruleset) {
  const form = formNamed(rulesets, name);
  const complete = (/** @type {Input} */ input) => {
    if (!input.among) return [input];
    /** @type {Json[]} */
    const entries = setup.options?.[input.among] ?? [];
    const choices = [...(input.choices ?? []), ...entries.map((entry) => ({ value: entry.id, label: entry.name }))];
    return entries.length ? [{ ...input, choices }] : [];
  };
  return { ...form, runners: form.runners.flatMap(complete), pursuers: form.pursuers.flatMap(complete) };
}

/**
 * @param {RulesetForm} form
 * @returns {{party: Side, foes: Side}} The side that the players are on under these rules, and the other.
 */
export function sidesOf({ party = "runners" }) {
  return { party, foes: party === "runners" ? "pursuers" : "runners" };
}

/**
 * @param {Draft} draft
 * @returns {string | undefined} `runners` if the players flee and `pursuers` if they give chase. A race is neither.
 */
export function stanceOf(draft) {
  const form = formOf(draft);
  const stances = Object.entries(form.stances ?? {});
  const shown = visible(draft.setup.options ?? {}, form.options);
  if (!stances.length) return sidesOf(form).party;
  return stances.find(([, options]) => equal(shown, { ...shown, ...options }))?.[0];
}

/** @param {Json} setup */
export function swapSides(setup) {
  Object.assign(setup, { runners: setup.pursuers, pursuers: setup.runners });
}

/**
 * Call it for one who is moved to the other side, where the hit points that any player is given would be a weakness.
 * Any others are their own, and so are those on a sheet.
 * @param {Draft} draft
 * @param {Json} member
 */
export function leaveParty({ rulesets, sources }, member) {
  const usual = rulesets.flatMap((form) => form[sidesOf(form).party]).find(({ path }) => path[0] === "hp")?.value;
  const source = sources?.[member.id]?.hp;
  if (source ? !source.assumed : member.hp !== usual) return;
  for (const one of [member, ...(member.tokens ?? [])]) delete one.hp;
  delete sources?.[member.id]?.hp;
}

/**
 * Reads a name such as "Ghoul ×6" or "Ghoul x6". Any other is a pack of one.
 * @param {Json} member
 * @returns {{name: string | undefined, count: number}}
 */
export function packOf({ name }) {
  const [, kind, count] = name?.match(/^(.*?\S)(?:\s*[×*]|\s+x)\s*([1-9]\d{0,2})$/i) ?? [];
  return kind ? { name: kind, count: Number(count) } : { name, count: 1 };
}

/**
 * @param {Json[]} members
 * @returns {Json[]} One participant for each member of each pack. The first keeps its row's id, token and items, and
 *   the others get their own tokens back, as far as those go.
 */
export function expandPacks(members) {
  return members.flatMap(({ tokens = [], ...member }) => {
    const { name, count } = packOf(member);
    if (name === member.name) return [member];
    const hpTyped = member.hp !== tokens[0]?.hp;
    const copies = Array.from({ length: count - 1 }, (_, index) => ({
      ...without(member, tokens[index + 1] && !hpTyped ? TOKENS_OWN : ["ref", "items"]),
      id: `${member.id}#${index + 2}`,
      ...without(tokens[index + 1] ?? {}, hpTyped ? ["hp"] : []),
      name,
    }));
    return [{ ...member, name }, ...copies];
  });
}

/**
 * @param {Json[]} members
 * @returns {Json[]} One row for each run of members who differ only in their ids, and for each set of like tokens.
 */
export function collapsePacks(members) {
  /** @type {Json[][]} */
  const packs = [];
  for (const member of members) {
    const own = member.ref ? TOKENS_OWN : ["id"];
    const isLike = (/** @type {Json[]} */ [first]) =>
      Boolean(first.ref) === Boolean(member.ref) && equal(without(first, own), without(member, own));
    const pack = member.name && (member.ref ? packs : packs.slice(-1)).find(isLike);
    if (pack) pack.push(member);
    else packs.push([member]);
  }
  return packs.map((pack) => {
    const [first] = pack;
    if (pack.length === 1) return first;
    const tokens = pack.map((one) => without(one, Object.keys(without(one, TOKENS_OWN))));
    return { ...first, name: `${first.name} ×${pack.length}`, ...(first.ref && { tokens }) };
  });
}

/**
 * The setup as the form shows it. What was typed under other rules stays in the draft, and is not sent.
 * Someone with a token keeps every field, so that the chase can follow their sheet.
 * @param {Draft} draft
 * @returns {Json}
 */
export function setupToSend(draft) {
  const form = formOf(draft);
  const { party, foes } = sidesOf(form);
  const shown = (/** @type {Side} */ side) =>
    draft.setup[side].map((/** @type {Json} */ member) =>
      member.ref ? member : without(member, hiddenFields(member, form[side])),
    );
  // A pack of tokens that is moved to the players' side is still all of those tokens.
  const players = shown(party)
    .map((/** @type {Json} */ one) => ({ ...usualNumbers(form[party]), ...one }))
    .flatMap((/** @type {Json} */ one) => (one.tokens ? expandPacks([one]) : one));
  const others = expandPacks(shown(foes)).map((one) => ("hp" in one ? one : without(one, ["max_hp"])));
  const options = form.settled && { options: { ...form.settled, ...draft.setup.options } };
  return structuredClone({ ...draft.setup, ...options, [party]: players, [foes]: others });
}

/**
 * @param {Draft} draft
 * @param {Json} preset
 * @returns {boolean} Whether the form shows exactly this preset.
 */
export function showsPreset(draft, preset) {
  const form = formOf(draft);
  const { foes } = sidesOf(form);
  const options = (/** @type {Json} */ { options: given = {} }) => ({ ...given, ...visible(given, form.options) });
  const side = (/** @type {Json} */ setup) => expandPacks(setup[foes]).map((member) => visible(member, form[foes]));
  const { setup } = draft;
  return preset.ruleset === form.name && equal(options(preset), options(setup)) && equal(side(preset), side(setup));
}

/**
 * @param {Draft} draft
 * @param {Json} party
 * @returns {boolean} Whether the form shows exactly this party.
 */
export function showsParty(draft, { runners }) {
  const form = formOf(draft);
  const side = sidesOf(form).party;
  const shown = (/** @type {Json[]} */ members) =>
    members.map((one) => [one.id, visible(one, form[side])]);
  return equal(shown(runners), shown(draft.setup[side]));
}

/**
 * Brings into the party's rows whatever has changed in their characters' records. The rest stays as it was typed.
 * @param {Draft} draft
 * @param {Json[]} earlier The characters as they were when the rows were filled.
 */
export function followCharacters(draft, earlier) {
  for (const member of draft.setup[sidesOf(formOf(draft)).party]) {
    const [then, now] = [earlier, draft.characters ?? []].map((some) => some.find(({ id }) => id === member.id));
    const isNews = (/** @type {string} */ field) => (then ? !equal(then[field], now?.[field]) : !(field in member));
    for (const field of Object.keys(now ?? {}).filter(isNews)) member[field] = structuredClone(now?.[field]);
  }
}

/**
 * Gives everyone the numbers that their sheets have under the chosen rules. What has been typed over stays.
 * @param {Draft} draft
 */
export function followRules({ setup, sources }) {
  for (const member of [...setup.runners, ...setup.pursuers]) {
    for (const [field, { by_rules: values, typed }] of Object.entries(sources?.[member.id] ?? {})) {
      if (values && !typed) member[field] = values[setup.ruleset] ?? undefined;
    }
  }
}

/**
 * Leaves out those who were to wait in a place that the setup no longer has. They would otherwise give chase.
 * @param {Draft} draft
 */
export function dropStrandedAmbushers({ rulesets, setup }) {
  const form = formNamed(rulesets, setup.ruleset);
  const { foes } = sidesOf(form);
  const stranding = form[foes].filter(({ among }) => among && !setup.options[among]?.length);
  setup[foes] = setup[foes].filter((/** @type {Json} */ foe) => !stranding.some(({ path }) => foe[path[0]]));
}

/**
 * @param {Draft} draft
 * @param {Side} side
 * @param {Json} member
 * @returns {Input | undefined} A box that was ticked by hand under other rules, and that the chosen rules lack.
 */
export function ignoredTick(draft, side, member) {
  const isTicked = (/** @type {string} */ field) => member[field] === true && !draft.sources?.[member.id]?.[field];
  const hidden = hiddenFields(member, formOf(draft)[side]).filter(isTicked);
  return draft.rulesets.flatMap((form) => form[side]).find(({ path }) => hidden.includes(path[0]));
}

/**
 * Copies into a draft's party whatever `earlier` held for them in boxes that the draft's rules do not show.
 * @param {Draft} draft
 * @param {Json} earlier A setup.
 */
export function keepHiddenFields(draft, earlier) {
  const form = formOf(draft);
  const side = sidesOf(form).party;
  for (const member of draft.setup[side]) {
    const old = earlier[side].find((/** @type {Json} */ { id }) => id === member.id) ?? {};
    for (const field of hiddenFields(old, form[side])) if (field !== "stamina") member[field] = old[field];
  }
}

/**
 * @param {Json} member
 * @param {Input[]} inputs
 * @returns {string[]}
 */
function hiddenFields(member, inputs) {
  return Object.keys(without(member, [...IDENTITY, ...inputs.map(({ path }) => path[0])]));
}

/**
 * @param {Input[]} inputs
 * @returns {Json} What the boxes for numbers show until something is typed.
 */
function usualNumbers(inputs) {
  const numbered = inputs.filter(({ value }) => typeof value === "number");
  return Object.fromEntries(numbered.map(({ path: [field], value }) => [field, value]));
}

/**
 * @param {Json} values
 * @param {Input[]} inputs
 * @returns {Json} What each box would show.
 */
function visible(values, inputs) {
  return Object.fromEntries(inputs.map(({ path: [field], value }) => [field, field in values ? values[field] : value]));
}

/**
 * @param {Json} object
 * @param {string[]} keys
 * @returns {Json}
 */
function without(object, keys) {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/**
 * Compares JSON, in any order of keys. A missing key equals null.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function equal(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return (one ?? null) === (other ?? null);
  return Object.keys({ ...one, ...other }).every((key) => equal(one[key], other[key]));
}
