// The canvas, the cover over it, and full screen.

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("view"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** A denser screen is drawn at this density, since pixels beyond it cost frames and hardly show. */
const maxDensity = 1.5;

export let rendererName = "";
let wantsFullScreen = false;
let hasLeftFullScreen = false;

/** The canvas's pixels to one of the page's. */
export function density() {
  return Math.min(devicePixelRatio, maxDensity);
}

/** Call it before each frame. */
export function fitCanvas() {
  const width = Math.max(1, Math.round(canvas.clientWidth * density()));
  const height = Math.max(1, Math.round(canvas.clientHeight * density()));
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

export function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

export function prepareContext() {
  const context = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
  const details = context.getExtension("WEBGL_debug_renderer_info");
  rendererName = String(context.getParameter(details ? details.UNMASKED_RENDERER_WEBGL : context.RENDERER));
  // Direct3D and Metal take a flat value from a triangle's first corner, and would need a slow path for the last.
  const provoking = context.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  progress.value = share;
}

/** @param {string} text */
export function showMessage(text) {
  message.textContent = text;
  progress.hidden = true;
  cover.hidden = false;
}

export function reveal() {
  cover.hidden = true;
}

/** A browser grants full screen only just after a key or a click, so this is called again at each. */
export function followFullScreen() {
  if (wantsFullScreen === (document.fullscreenElement !== null)) return;
  if (!wantsFullScreen) {
    document.exitFullscreen().catch(() => {});
  } else if (navigator.userActivation.isActive) {
    // In full screen, some browsers give the page the keys that they otherwise keep, Ctrl + W and Escape among them.
    document.documentElement
      .requestFullscreen()
      .then(() => navigator.keyboard?.lock())
      .catch(() => {});
  }
}

/** @param {boolean} full */
export function setFullScreen(full) {
  wantsFullScreen = full;
  followFullScreen();
}

export function takeLeftFullScreen() {
  const hasLeft = hasLeftFullScreen;
  hasLeftFullScreen = false;
  return hasLeft;
}

document.addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement !== null || !wantsFullScreen) return;
  wantsFullScreen = false;
  hasLeftFullScreen = true;
});
