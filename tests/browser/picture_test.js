// The browser draws what the game's own client draws.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, modest, runScene, scratch, startServer, Tab } from "./support.js";

const world = path.join(scratch, "world");
const pictures = process.env.UNMOOR_PICTURES ?? scratch;
const qualities = { low: {}, high: { shadow_quality: 2, water_quality: 2, msaa_samples: 4, anisotropic_filtering: 4 } };
let server;
let browser;
let tab;
let code;

/** The mean difference of two PNG files' colours, from 0 to 255. */
async function differenceOf(first, second) {
  const page = await browser.newPage();
  const files = [first, second].map((file) => fs.readFileSync(path.join(pictures, file)).toString("base64"));
  const difference = await page.evaluate(async (files) => {
    const read = async (file) => {
      const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${file}`)).blob());
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      return context.getImageData(0, 0, picture.width, picture.height).data;
    };
    const [a, b] = await Promise.all(files.map(read));
    return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / (0.75 * a.length);
  }, files);
  await page.close();
  return difference;
}

before(async () => {
  runScene("view.lua", world, path.join(pictures, "game"));
  server = await startServer(world);
  code = (await server.ask("rebind Ann")).split(" ").at(-1);
  browser = await launchBrowser();
  tab = await Tab.open(browser);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

for (const [name, quality] of Object.entries(qualities)) {
  test(`at ${name} quality`, async (context) => {
    await tab.page.evaluate(() => location.protocol === "https:" && sessionStorage.clear());
    await tab.keepSettings(server.origin, { ...modest, render_distance: 6, ...quality });
    await tab.page.goto(`${server.origin}/?debug#name=Ann&password=${code}`);
    await tab.log.fresh(/^playing as Ann/);
    await tab.page.keyboard.press("F1");
    for (let settled = 0; settled < 4; ) settled = /meshing/.test((await tab.status()).line) ? 0 : settled + 1;
    const saving = tab.page.waitForEvent("download");
    await tab.page.keyboard.press("F12");
    await (await saving).saveAs(path.join(pictures, `browser-${name}.png`));
    await tab.page.goto(`${server.origin}/style.css`);

    // Clouds, ripples and leaves have moved on. Even so it must be far nearer than the other quality is.
    const difference = await differenceOf(`browser-${name}.png`, `game-${name}.png`);
    const between = await differenceOf("game-low.png", "game-high.png");
    context.diagnostic(`it differs by ${difference.toFixed(1)}, and the two qualities by ${between.toFixed(1)}`);
    assert.ok(difference < 5 && difference < between / 2);
    assert.deepEqual(tab.faults, []);
  });
}
