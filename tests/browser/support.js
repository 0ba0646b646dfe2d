// A server, the game's own window and a browser, as processes on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export { sleep };
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "unmoor-browser-"));
/** Milliseconds. It only keeps a broken test from hanging. */
const patience = Number(process.env.UNMOOR_PATIENCE ?? 90_000);
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

const program = (name) => path.join(process.env.UNMOOR_PROGRAMS, name);
const homeIn = (folder) => ({ XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder, XDG_CACHE_HOME: folder, LANGUAGE: "en" });

/** Returns what `find` gives, once that is something. */
export async function until(what, find) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(25)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`waited in vain for ${typeof what === "function" ? what() : what}`);
}

/** Lines that are still coming. */
export class Log {
  lines = [];
  #seen = 0;

  /** Waits for a line after the one that was last waited for. */
  async next(pattern) {
    const find = () => {
      const at = this.lines.findIndex((line, index) => index >= this.#seen && pattern.test(line));
      if (at >= 0) this.#seen = at + 1;
      return at >= 0 && pattern.exec(this.lines[at]);
    };
    return until(() => `${pattern}, after:\n${this.lines.slice(-12).join("\n")}`, find);
  }

  /** Like `next`, from now on. */
  fresh(pattern) {
    this.#seen = this.lines.length;
    return this.next(pattern);
  }
}

function start(file, args, env) {
  const child = spawn(file, args, { env: { ...process.env, UNMOOR_LOG: "debug", ...env } });
  children.add(child);
  const [log, output] = [new Log(), new Log()];
  readline.createInterface(child.stderr).on("line", (line) => log.lines.push(line));
  readline.createInterface(child.stdout).on("line", (line) => output.lines.push(line));
  const ended = once(child, "exit");
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  return { child, log, output, stop };
}

/** Runs one of this folder's scenes. */
export function runScene(name, ...args) {
  const env = { ...process.env, ...homeIn(scratch) };
  execFileSync(program("unmoor"), ["sim", path.join(import.meta.dirname, name), "--", ...args], { env, stdio: "pipe" });
}

export async function startServer(world, settings = {}, args = []) {
  fs.mkdirSync(world, { recursive: true });
  fs.writeFileSync(path.join(world, "server.json"), JSON.stringify({ port: 0, backup_minutes: 0, ...settings }));
  const server = start(program("unmoor-server"), ["serve", world, ...args], homeIn(scratch));
  const [, port, key] = await server.log.next(/listening on 127\.0\.0\.1:(\d+) with the key (\w+)/);
  const ask = async (command) => {
    const reply = server.output.fresh(/.+/);
    server.child.stdin.write(`${command}\n`);
    return (await reply)[0];
  };
  const numbers = async (code) =>
    (await ask(`lua table.concat({${code}}, " ")`)).replaceAll('"', "").split(" ").map(Number);
  return { ...server, port: Number(port), key, origin: `https://127.0.0.1:${port}`, ask, numbers };
}

/** Starts the game in a window on a display of its own. */
export async function startGame(args, settings, home = fs.mkdtempSync(path.join(scratch, "home-"))) {
  const display = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]);
  const [number] = await display.output.next(/^\d+$/);
  fs.mkdirSync(path.join(home, "unmoor"), { recursive: true });
  fs.writeFileSync(path.join(home, "unmoor", "settings.json"), JSON.stringify(settings));
  const game = start(program("unmoor"), args, { ...homeIn(home), DISPLAY: `:${number}` });
  return { ...game, display: `:${number}`, stop: () => game.stop().then(() => display.stop()) };
}

/** The lowest settings, with all that a preset would choose. */
export const modest = {
  render_distance: 4,
  shadow_quality: 0,
  water_quality: 0,
  anisotropic_filtering: 0,
  msaa_samples: 1,
  lod_enabled: false,
  window_width: 320,
  window_height: 240,
};

export function launchBrowser(args = []) {
  const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.UNMOOR_CHROMIUM, args: [...software, ...args] });
}

/** One player's browser, with a profile of its own. */
export class Tab {
  log = new Log();
  /** What the page, WebGL or the content policy has complained of. */
  faults = [];

  static async open(browser, options = {}) {
    const context = await browser.newContext({
      ignoreHTTPSErrors: true,
      viewport: { width: 640, height: 360 },
      locale: "en",
      ...options,
    });
    context.setDefaultTimeout(patience);
    return Tab.#openIn(context);
  }

  /** Opens a tab with the same profile. */
  openAnother() {
    return Tab.#openIn(this.page.context());
  }

  static async #openIn(context) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("console", (message) => {
      // The browser looks for an icon when it shows a file that is not the page.
      if (message.location().url.endsWith("/favicon.ico")) return;
      tab.log.lines.push(message.text());
      if (message.type() === "error" || /GL_INVALID|INVALID_(ENUM|VALUE|OPERATION)/.test(message.text()))
        tab.faults.push(message.text());
    });
    tab.page.on("pageerror", (error) => tab.faults.push(String(error)));
    return tab;
  }

  /** Puts settings where the page keeps them, as an earlier visit would have. */
  async keepSettings(origin, settings) {
    await this.page.goto(`${origin}/?debug`);
    await this.log.fresh(/^widgets: .*Join@/);
    await this.page.goto(`${origin}/style.css`);
    await this.page.evaluate(async (json) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const files = (await done(indexedDB.open("/kept")))
        .transaction("FILE_DATA", "readwrite")
        .objectStore("FILE_DATA");
      await done(
        files.put(
          { timestamp: new Date(), mode: 0o100644, contents: new TextEncoder().encode(json) },
          "/kept/settings.json",
        ),
      );
    }, JSON.stringify(settings));
  }

  /** The name and the start of each file that the browser keeps for the game. */
  keptFiles() {
    return this.page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const files = (await done(indexedDB.open("/kept"))).transaction("FILE_DATA").objectStore("FILE_DATA");
      const [names, entries] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
      return names.map((name, index) => [name, new TextDecoder().decode(entries[index].contents?.slice(0, 4096))]);
    });
  }

  /** Clicks a widget of the screen that is open, once it is there. */
  async click(name) {
    const find = () =>
      this.log.lines
        .findLast((line) => line.startsWith("widgets: "))
        ?.split("|")
        .find((each) => each.startsWith(`${name}@`));
    const [x, y] = (await until(`the widget ${name}`, find))
      .slice(name.length + 1)
      .split(" ")
      .map(Number);
    await this.untilLocked(false);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async frames(count = 3) {
    for (let frame = 0; frame < count; ++frame) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Keeps a picture of the page, if there is a folder for them. */
  async picture(name) {
    if (!process.env.UNMOOR_PICTURES) return;
    await this.frames();
    await this.page.screenshot({ path: path.join(process.env.UNMOOR_PICTURES, `${name}.png`) });
  }

  /** Takes the mouse, as a player does with a first click. */
  async capture() {
    await this.page.mouse.click(320, 180);
    await this.untilLocked(true);
  }

  async untilLocked(wanted) {
    await until("the pointer lock", () => this.page.evaluate((is) => !!document.pointerLockElement === is, wanted));
    await this.frames();
  }

  async say(words) {
    await this.page.keyboard.press("Enter");
    await this.log.fresh(/text input: on/);
    await this.page.keyboard.type(words);
    await this.page.keyboard.press("Enter");
    await this.frames();
  }

  /** The next line of the game's status that matches, as what the player does, their place, and its frame. */
  async status(pattern = /./) {
    const [line] = await this.log.fresh(new RegExp(`^client: (?=.*${pattern.source}).*`));
    const [, doing, x, y, z, frame] = /; ([\w ]+) at (\S+) (\S+) (\S+) in ([^;]+);/.exec(line);
    return { line, doing, at: [x, y, z].map(Number), frame };
  }
}
