// Keys, the mouse, typing, the clipboard and gamepads, as a queue of the events in src/window/window_event.hpp.
import { canvas, density, followFullScreen } from "./display.js";
import { describeKey } from "./keys.js";

const blankEvent = {
  kind: "",
  seconds: 0,
  place: "",
  sign: "",
  isShifted: false,
  meaning: "",
  text: "",
  shift: false,
  control: false,
  alt: false,
  x: 0,
  y: 0,
  moveX: 0,
  moveY: 0,
  count: 0,
  holdsLeft: false,
  holdsRight: false,
};
/** @typedef {typeof blankEvent} GameEvent */

/** By `MouseEvent.button`. */
const buttonNames = ["Left click", "Middle click", "Right click", "Mouse 4", "Mouse 5"];
/** The pixels that a touchpad scrolls for one step. A wheel's notch is one step, however far it scrolls. */
const pixelsPerStep = 50;

const typing = /** @type {HTMLTextAreaElement} */ (document.getElementById("typing"));
/** @type {GameEvent[]} */
const events = [];
/** @type {Set<string>} The places of the keys that are down. */
const heldKeys = new Set();
let wantsMouse = false;
let isLockAsked = false;
let isReleaseAsked = false;
let holdsControl = false;
let scrolled = 0;
let pasted = "";
let runFrameNow = () => {};

/**
 * @param {string} kind
 * @param {Partial<GameEvent>} details
 */
export function post(kind, details = {}) {
  events.push({ ...blankEvent, ...details, kind, seconds: performance.now() / 1000 });
}

export function nextEvent() {
  return events.shift();
}

function hasMouse() {
  return document.pointerLockElement === canvas;
}

function askForMouse() {
  if (isLockAsked) return;
  isLockAsked = true;
  // A refusal also comes as the event below.
  canvas.requestPointerLock()?.catch(() => {});
}

function releaseMouse() {
  isReleaseAsked = true;
  document.exitPointerLock();
}

/** @param {boolean} captured */
export function captureMouse(captured) {
  wantsMouse = captured;
  if (captured && !hasMouse()) askForMouse();
  if (!captured && hasMouse()) releaseMouse();
}

/**
 * Sends typing through the text area, which brings dead keys and input methods. The place is in the canvas's pixels.
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
export function startText(x, y, height) {
  Object.assign(typing.style, {
    left: `${x / density()}px`,
    top: `${y / density()}px`,
    height: `${height / density()}px`,
  });
  typing.disabled = false;
  typing.focus({ preventScroll: true });
}

export function stopText() {
  typing.blur();
  typing.disabled = true;
}

/** A page may read the clipboard only while it is pasted from, which is just before the game hears of the key. */
export function pastedText() {
  return pasted;
}

/** @param {string} text */
export function copyText(text) {
  navigator.clipboard.writeText(text).catch((error) => console.warn(`the clipboard is closed: ${error}`));
}

export function gamepads() {
  return navigator.getGamepads().filter((pad) => pad?.mapping === "standard" && pad.buttons.length >= 16);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  holdsControl = event.ctrlKey || event.metaKey;
  // Safari marks the key that ends an input method's work only by this code.
  if (event.isComposing || event.keyCode === 229 || event.key === "F11") return;
  const key = describeKey(event);
  const pastes = (key.control && key.meaning === "V") || (key.shift && key.meaning === "Insert");
  const types = !typing.disabled && (key.text !== "" || event.key === "Dead");
  // Outside play, the browser keeps the shortcuts that no field needs, such as reloading.
  const isBrowsers = key.control && !wantsMouse && /^[^ACXYZ]$/.test(key.meaning);
  if (!pastes && !types && !isBrowsers) event.preventDefault();
  if (key.place !== "") heldKeys.add(key.place);
  post("keyDown", key);
  followFullScreen();
  if (key.control && /^[CX]$/.test(key.meaning) && !wantsMouse) runFrameNow();
}

/** @param {KeyboardEvent} event */
function onKeyUp(event) {
  holdsControl = event.ctrlKey || event.metaKey;
  const key = describeKey(event);
  heldKeys.delete(key.place);
  post("keyUp", key);
  // A Mac tells of no other key that goes up while the command key is down.
  if (event.key === "Meta") releaseKeys();
}

function releaseKeys() {
  for (const place of heldKeys) post("keyUp", { place });
  heldKeys.clear();
}

/** @param {MouseEvent} event */
function positionOf(event) {
  return { x: event.clientX * density(), y: event.clientY * density() };
}

/** @param {MouseEvent} event */
function onMouseMove(event) {
  const motion = hasMouse() ? { moveX: event.movementX, moveY: event.movementY } : {};
  post("motion", {
    ...positionOf(event),
    ...motion,
    holdsLeft: (event.buttons & 1) !== 0,
    holdsRight: (event.buttons & 2) !== 0,
  });
}

/** @param {MouseEvent} event */
function onMouseButton(event) {
  event.preventDefault();
  const isDown = event.type === "mousedown";
  if (isDown) window.focus();
  if (isDown && !typing.disabled) typing.focus({ preventScroll: true });
  post(isDown ? "buttonDown" : "buttonUp", {
    ...positionOf(event),
    place: buttonNames[event.button] ?? "",
    count: event.detail,
  });
  followFullScreen();
  if (isDown && !hasMouse()) runFrameNow();
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  // With Shift, which is sneaking, a browser scrolls sideways.
  const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
  const isNotch = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL || Math.abs(delta) >= pixelsPerStep;
  scrolled = isNotch ? Math.sign(delta) : scrolled + delta / pixelsPerStep;
  const count = Math.trunc(scrolled);
  scrolled -= count;
  if (count !== 0) post("wheel", { count });
}

function onLockChange() {
  const wasReleased = isReleaseAsked;
  isLockAsked = false;
  isReleaseAsked = false;
  if (hasMouse() === wantsMouse) return;
  // The browser answers late, and a screen may have opened or closed since the game asked.
  if (hasMouse()) releaseMouse();
  else if (wasReleased) askForMouse();
  // The browser does not pass on the Escape that frees the mouse.
  else post(document.hasFocus() ? "mouseFreed" : "focusLost");
}

function sendTyped() {
  if (typing.value !== "") post("text", { text: typing.value });
  typing.value = "";
}

/** @param {() => void} runFrame Safari grants the mouse and the clipboard only within the click or the key itself. */
export function listen(runFrame) {
  runFrameNow = runFrame;
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  addEventListener("mousemove", onMouseMove);
  addEventListener("mousedown", onMouseButton);
  addEventListener("mouseup", onMouseButton);
  addEventListener("wheel", onWheel, { passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", () => {
    holdsControl = false;
    releaseKeys();
    post("focusLost");
  });
  addEventListener("paste", (event) => {
    event.preventDefault();
    pasted = event.clipboardData?.getData("text/plain") ?? "";
  });
  // No page can keep Ctrl + W from the browser, but it can have the browser ask first.
  addEventListener("beforeunload", (event) => {
    if (wantsMouse && holdsControl) event.preventDefault();
  });
  document.addEventListener("pointerlockchange", onLockChange);
  document.addEventListener("pointerlockerror", () => {
    isLockAsked = false;
    // A gamepad needs no mouse.
    if (gamepads().length === 0) post("focusLost");
  });
  typing.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) sendTyped();
  });
  typing.addEventListener("compositionupdate", (event) => post("compose", { text: event.data, count: -1 }));
  typing.addEventListener("compositionend", () => {
    post("compose");
    sendTyped();
  });
}
