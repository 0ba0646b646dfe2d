// Measures the browser's client beside the game's own. usage: run.sh bench.js, with MINUTES of travel (10).
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { launchBrowser, modest, scratch, sleep, startGame, startServer, Tab } from "./support.js";

const minutes = Number(process.env.MINUTES ?? 10);
const settings = { ...modest, render_distance: 8, window_width: 1280, window_height: 720, vsync: false };
const report = (name, value) => console.log(`${name.padEnd(44)}${value}`);

async function framesOf(log) {
  while (/meshing/.test((await log.fresh(/client: .*/))[0]));
  const rates = [];
  for (const end = Date.now() + 8000; Date.now() < end; )
    rates.push(Number((await log.fresh(/client: (\d+) frames/))[1]));
  return (rates.reduce((sum, rate) => sum + rate) / rates.length).toFixed(1);
}

/** The proportional set size of the browser's processes, in MB, by their kind. */
async function memoryOf(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const sizes = {};
  for (const { type, id } of processInfo) {
    const kilobytes = Number(/^Pss: +(\d+)/m.exec(fs.readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]);
    sizes[type] = (sizes[type] ?? 0) + Math.round(kilobytes / 1000);
  }
  return JSON.stringify(sizes);
}

const world = ["--seed", "1", "--generator", "terrain", "--mode", "creative"];
const server = await startServer(path.join(scratch, "world"), { everyone_is_operator: true }, world);
await server.ask("rule day_cycle off");
const game = await startGame(["join", `127.0.0.1:${server.port}`, "--name", "Bob"], settings);
await game.log.next(/client: /);
execFileSync("xdotool", ["mousemove", "600", "300", "click", "1"], { env: { DISPLAY: game.display } });
report("frames a second: the game", await framesOf(game.log));
await game.stop();

const browser = await launchBrowser();
const tab = await Tab.open(browser, { viewport: { width: 1280, height: 720 } });
report("MB with an empty tab", await memoryOf(browser));
for (const visit of ["first", "second"]) {
  await tab.page.goto("about:blank");
  const start = Date.now();
  await tab.page.goto(`${server.origin}/?debug#name=Ann`);
  await tab.log.next(/^playing as Ann/);
  report(`seconds until playable: ${visit} visit`, (Date.now() - start) / 1000);
}
await tab.capture();
report("frames a second: the browser", await framesOf(tab.log));

// She flies north over the hills, at a sprint.
await tab.page.keyboard.press("F6");
await server.ask('lua world:player("Ann"):teleport{0, 90, 0}');
for (const key of ["KeyW", "KeyC"]) await tab.page.keyboard.down(key);
for (let minute = 1; minute <= minutes; ++minute) {
  await sleep(60_000);
  report(`MB after ${minute} min and ${Math.hypot(...(await tab.status()).at).toFixed(0)} m`, await memoryOf(browser));
}
await Promise.all([browser.close(), server.stop()]);
