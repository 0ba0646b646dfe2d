// Loads the game, gives it the parts of the page, and runs its frames.
import * as display from "./display.js";
import * as files from "./files.js";
import * as identity from "./identity.js";
import * as input from "./input.js";
import { mountKeptFolder } from "./kept.js";
import * as keys from "./keys.js";
import * as session from "./session.js";
import { GameSocket } from "./socket.js";
import { words } from "./words.js";

/** Milliseconds without a frame after which the tab counts as hidden, and between two steps from then on. */
const unseenAfter = 400;
const unseenStep = 50;
/** As `BuildTraffic::most`. Of a larger file, enough is read for the game to refuse it. */
const maxDroppedFile = 64 << 20;
/** The threads that make sounds, besides those that mesh. */
const soundThreads = 4;

/** @type {import("./unmoor.js").Game | null} Null until it has begun, and once it has failed. */
let game = null;
let lastSeen = 0;
let lastStep = 0;
let hasContext = true;

/** @param {unknown} cause */
function stop(cause) {
  game = null;
  console.error(cause);
  document.exitPointerLock();
  display.showMessage(`${words.failed}\n\n${cause}`);
}

/** @param {boolean} isSeen */
function step(isSeen) {
  lastStep = performance.now();
  try {
    const fault = game?.runFrame(isSeen);
    if (fault) stop(fault);
  } catch (error) {
    stop(error);
  }
}

function drawFrame() {
  if (!game) return;
  requestAnimationFrame(drawFrame);
  if (!hasContext) return;
  display.fitCanvas();
  step(true);
  lastSeen = performance.now();
}

/** A hidden tab gets no frames and few timers, but it does get the server's packets. */
function stepIfUnseen() {
  const now = performance.now();
  if (now - lastSeen > unseenAfter && now - lastStep >= unseenStep) step(false);
}

function watchContext() {
  display.canvas.addEventListener("webglcontextlost", (event) => {
    // This tells the browser that the page wants it back.
    event.preventDefault();
    hasContext = false;
    game?.loseContext();
    display.showMessage(words.contextLost);
  });
  display.canvas.addEventListener("webglcontextrestored", () => {
    hasContext = true;
    game?.restoreContext();
    if (game) display.reveal();
  });
}

function takeDroppedFiles() {
  /** @type {string | null} */
  let lastDropped = null;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    const bytes = await file
      ?.slice(0, maxDroppedFile + 1)
      .arrayBuffer()
      .catch(() => null);
    if (!file || !bytes || !game) return;
    if (lastDropped) game.FS.unlink(lastDropped);
    lastDropped = `/tmp/${file.name}`;
    game.FS.writeFile(lastDropped, new Uint8Array(bytes));
    input.post("droppedFile", { text: lastDropped });
  });
}

/** The game has one mixer at a time, and Emscripten's OpenAL would leave the context of each earlier one running. */
function closeOldAudioContexts() {
  /** @type {AudioContext | null} */
  let latest = null;
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      latest?.close();
      latest = this;
    }
  };
}

/** Returns what this browser lacks, or nothing. */
async function checkBrowser() {
  if (!display.hasWebGl2()) return words.noWebGl;
  if (!Intl.Segmenter || !globalThis.OffscreenCanvas || !navigator.userActivation) return words.tooOld;
  if (!crossOriginIsolated) return words.noThreads;
  return identity.prepare().then(
    () => "",
    (error) => (error.name === "NotSupportedError" ? words.tooOld : words.noStorage),
  );
}

async function loadGame() {
  const [wasmBinary, { default: createGame }, text] = await Promise.all([
    files.fetchKept("unmoor.wasm", display.showProgress),
    import("./unmoor.js"),
    import("./text.js"),
    keys.readLayout(),
  ]);
  const network = { connect: () => new GameSocket(stepIfUnseen) };
  // Each thread costs memory, and four keep up with any journey.
  const cores = Math.max(2, Math.min(navigator.hardwareConcurrency, 5));
  const loaded = await createGame({
    wasmBinary,
    cores,
    threads: cores - 1 + soundThreads,
    page: { display, files, identity, input, keys, network, session, text },
    preRun: [
      ({ ENV }) => {
        ENV.LANGUAGE = navigator.languages.join(":");
        if (new URLSearchParams(location.search).has("debug")) ENV.UNMOOR_LOG = "debug";
      },
    ],
  });
  await Promise.all([mountKeptFolder(loaded), text.loadFont(loaded.FS.readFile("/share/font.ttf"))]);
  return loaded;
}

async function start() {
  const fragment = session.takeFragment();
  const lack = await checkBrowser();
  if (lack) return display.showMessage(lack);
  const { name, password } = session.loginFrom(fragment);
  // A link to the page that is open changes only the fragment.
  addEventListener("hashchange", () => location.reload());
  closeOldAudioContexts();
  const loaded = await loadGame();
  display.fitCanvas();
  const fault = loaded.begin(name, password);
  if (fault) return stop(fault);
  game = loaded;
  input.listen(() => hasContext && step(true));
  watchContext();
  takeDroppedFiles();
  lastSeen = performance.now();
  setInterval(stepIfUnseen, 250);
  requestAnimationFrame(drawFrame);
}

start().catch(stop);
