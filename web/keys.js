// A browser's keys, by the names that SDL gives them and that the game's settings use.

/** @type {Map<string, string>} By `KeyboardEvent.code`. */
const places = new Map(
  Object.entries({
    Enter: "Return",
    Minus: "-",
    Equal: "=",
    BracketLeft: "[",
    BracketRight: "]",
    Backslash: "\\",
    Semicolon: ";",
    Quote: "'",
    Backquote: "`",
    Comma: ",",
    Period: ".",
    Slash: "/",
    IntlBackslash: "NonUSBackslash",
    NumLock: "Numlock",
    ContextMenu: "Application",
    MetaLeft: "Left GUI",
    MetaRight: "Right GUI",
    ControlLeft: "Left Ctrl",
    ControlRight: "Right Ctrl",
    ShiftLeft: "Left Shift",
    ShiftRight: "Right Shift",
    AltLeft: "Left Alt",
    AltRight: "Right Alt",
    NumpadDivide: "Keypad /",
    NumpadMultiply: "Keypad *",
    NumpadSubtract: "Keypad -",
    NumpadAdd: "Keypad +",
    NumpadEnter: "Keypad Enter",
    NumpadDecimal: "Keypad .",
  }),
);
for (const name of "Escape Backspace Tab Space CapsLock Pause Insert Delete Home End PageUp PageDown".split(" ")) {
  places.set(name, name);
}
for (const way of ["Up", "Down", "Left", "Right"]) places.set(`Arrow${way}`, way);
for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ") places.set(`Key${letter}`, letter);
for (const digit of "0123456789") places.set(`Digit${digit}`, digit).set(`Numpad${digit}`, `Keypad ${digit}`);
for (let number = 1; number <= 24; ++number) places.set(`F${number}`, `F${number}`);

/** @type {Map<string, string>} What each place types in the player's layout, as far as that is known. */
const labels = new Map();

/** @type {Record<string, string>} The keys that go by their sign, wherever the layout has it. */
const signs = { "/": "/", "+": "+", "=": "+", "-": "-" };

/** Some browsers tell the whole layout. In the others it is learnt as keys are pressed. */
export async function readLayout() {
  for (const [code, label] of (await navigator.keyboard?.getLayoutMap().catch(() => null)) ?? []) {
    labels.set(places.get(code) ?? "", label);
  }
}

/** @param {string} name */
export function isKeyName(name) {
  return [...places.values()].includes(name);
}

/** @param {string} place */
export function labelOf(place) {
  return labels.get(place)?.toUpperCase() ?? place;
}

/** @param {KeyboardEvent} event */
export function describeKey(event) {
  const place = places.get(event.code) ?? "";
  const isCharacter = [...event.key].length === 1;
  const isAltGraph = event.getModifierState("AltGraph");
  const isShifted = event.shiftKey || isAltGraph;
  if (isCharacter && !isShifted && !event.altKey && place.length === 1) labels.set(place, event.key);
  const control = (event.ctrlKey || event.metaKey) && !isAltGraph;
  // A shortcut goes by the letter on its key, or where the layout has no Latin letters by its place.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : /^[ -~]$/.test(event.key) ? "" : place;
  const plainSign = signs[labels.get(place) ?? ""] ?? "";
  const typedSign = signs[event.key] ?? "";
  return {
    place: event.repeat ? "" : place,
    sign: event.repeat ? "" : typedSign || plainSign,
    isShifted: isShifted && typedSign !== "" && typedSign !== plainSign,
    meaning: isCharacter ? letter : (places.get(event.key) ?? ""),
    text: isCharacter && !control ? event.key : "",
    shift: event.shiftKey,
    control,
    alt: event.altKey,
  };
}
