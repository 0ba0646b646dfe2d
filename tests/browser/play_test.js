// A whole visit from a link, with the keys and the mouse.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, modest, runScene, scratch, sleep, startGame, startServer, Tab, until } from "./support.js";

const world = path.join(scratch, "world");
const settings = { password: "a&b ü+", everyone_is_operator: true };
const link = (name) => `${server.origin}/?debug#name=${encodeURIComponent(name)}&password=a%26b%20%C3%BC+`;
const distance = (a, b) => Math.hypot(...a.map((each, axis) => each - b[axis]));
let server;
let browser;
let tab;
let native;

/** Puts a player at a point of the ship's grid. */
function putAboard(name, at) {
  return server.ask(`lua world:player("${name}"):teleport(world:group(1):to_world{${at}})`);
}

async function standAt(at) {
  await putAboard("Ann", at);
  await until("Ann to stand there", async () => distance((await tab.status(/standing/)).at, at) < 0.5);
}

before(async () => {
  runScene("ship.lua", world);
  server = await startServer(world, settings, ["--mod", "shop", "--mod", "steam_engine"]);
  browser = await launchBrowser();
  tab = await Tab.open(browser, { permissions: ["clipboard-read", "clipboard-write"] });
  await tab.keepSettings(server.origin, modest);
});

after(async () => {
  await Promise.all([browser?.close(), native?.stop(), server?.stop()]);
});

test("a link joins at once, and its password leaves the address bar", async () => {
  await tab.page.goto(link("Ann"));
  await tab.log.next(/^playing as Ann/);
  assert.equal(await tab.page.evaluate(() => location.href), `${server.origin}/?debug`);
  assert.equal(await server.ask("players"), "1 here: Ann");
});

test("she walks a moving ship beside the game's own client", async () => {
  native = await startGame(
    ["join", `127.0.0.1:${server.port}`, "--name", "Bob", "--password", settings.password],
    modest,
  );
  await native.log.next(/client: /);
  await putAboard("Bob", [8.5, 2, 3.5]);
  await standAt([8.5, 2, 14.5]);
  await server.ask("lua world:group(1):drive({2, 0, 0}, {0, 0, 0})");
  const [from] = await server.numbers("world:group(1):center()[1]");
  await tab.capture();
  await tab.page.keyboard.down("KeyW");
  await until("three steps", async () => (await tab.status()).at[2] < 11.5);
  await tab.page.keyboard.up("KeyW");
  const now = await tab.status(/standing.*1 others near/);
  assert.equal(now.frame, "build 1");
  assert.ok(Math.abs(now.at[0] - 8.5) < 0.5, `she has drifted to ${now.at}`);
  await native.log.fresh(/in build 1; 1 others near/);
  await until("the ship to move", async () => (await server.numbers("world:group(1):center()[1]"))[0] > from + 2);
  await native.stop();
});

test("she looks down with the mouse, and mines the deck", async () => {
  const [whole] = await server.numbers("world:group(1):block_count()");
  await standAt([8.5, 2, 14.5]);
  await tab.page.mouse.move(320, 500, { steps: 4 });
  await tab.frames();
  await tab.page.mouse.down();
  await tab.page.mouse.up();
  await until("a hole", async () => (await server.numbers("world:group(1):block_count()"))[0] === whole - 1);
});

test("she opens a chest, and takes what is in it", async () => {
  await standAt([2.5, 2, 10]);
  await tab.page.mouse.down({ button: "right" });
  await tab.page.mouse.up({ button: "right" });
  const [, slots] = await tab.log.next(/^widgets: \|([^@|]+)@/);
  await tab.page.keyboard.down("Shift");
  await tab.click(slots);
  await tab.page.keyboard.up("Shift");
  await until("the diamonds", async () => (await server.numbers('world:player("Ann"):count("diamond")'))[0] === 3);
  await tab.page.keyboard.press("KeyE");
  await tab.untilLocked(true);
});

test("she hears a mod's sound, and uses a mod's screen", async () => {
  await tab.page.evaluate(() => {
    const start = AudioBufferSourceNode.prototype.start;
    globalThis.heard = [];
    AudioBufferSourceNode.prototype.start = function (...when) {
      const peak = this.buffer.getChannelData(0).reduce((most, level) => Math.max(most, level));
      if (peak > 0.05) globalThis.heard.push(this.buffer.sampleRate);
      start.apply(this, when);
    };
  });
  await server.ask(
    'lua s = world:group(1); s:set({2, 2, 8}, "shop:counter"); s:play_sound("steam_engine:chuff", {block = {2, 2, 8}})',
  );
  await until("a decoded sound", () => tab.page.evaluate(() => globalThis.heard.includes(48_000)));
  await tab.page.mouse.down({ button: "right" });
  await tab.page.mouse.up({ button: "right" });
  await tab.log.next(/^widgets: .*amount/);
  await tab.picture("mod");
  await tab.page.keyboard.press("Escape");
  await tab.untilLocked(true);
  await tab.page.keyboard.down("KeyS");
  await until("a footstep", () => tab.page.evaluate(() => globalThis.heard.some((rate) => rate !== 48_000)));
  await tab.page.keyboard.up("KeyS");
});

test("a gamepad walks her", async () => {
  await standAt([8.5, 2, 6.5]);
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
    navigator.getGamepads = () => [null, { mapping: "standard", buttons, axes: [-0.6, 0, 0, 0] }];
  });
  await until("a step to the left", async () => (await tab.status()).at[0] < 7.5);
  await tab.page.evaluate(() => delete navigator.getGamepads);
});

test("Ctrl + W does not close her tab unasked", async () => {
  const asks = () => tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await tab.page.keyboard.down("Control");
  assert.ok(await asks());
  await tab.page.keyboard.up("Control");
  assert.ok(!(await asks()));
});

test("she takes the helm, and steers", async () => {
  await server.ask("lua world:group(1):drive()");
  await standAt([5.5, 2, 9.8]);
  await tab.page.mouse.down({ button: "right" });
  await tab.page.mouse.up({ button: "right" });
  await tab.status(/driving/);
  await tab.picture("helm");
  const heading = async () => (((await server.numbers("world:group(1):heading()"))[0] + 180) % 360) - 180;
  const first = await heading();
  for (const key of ["KeyW", "KeyD"]) await tab.page.keyboard.down(key);
  await until("a turn to starboard", async () => (await heading()) > first + 10);
  for (const key of ["KeyW", "KeyD"]) await tab.page.keyboard.up(key);
  await tab.page.keyboard.press("ShiftLeft", { delay: 300 });
  await tab.status(/standing/);
});

test("she chats in any script, pastes and copies, and her words stay text", async () => {
  await tab.say("<b>Grüße</b> 海 שלום");
  await server.log.next(/<b>Grüße<\/b> 海 שלום/);
  assert.equal(await tab.page.locator("b").count(), 0);

  await tab.page.evaluate(() => navigator.clipboard.writeText("from the clipboard"));
  await tab.page.keyboard.press("Enter");
  await tab.log.fresh(/text input: on/);
  await tab.page.keyboard.press("Control+V");
  await tab.page.keyboard.type(" and ");
  const method = await tab.page.context().newCDPSession(tab.page);
  await method.send("Input.imeSetComposition", { text: "うみ", selectionStart: 2, selectionEnd: 2 });
  await tab.picture("composing");
  await method.send("Input.insertText", { text: "海" });
  for (const keys of ["Control+A", "Control+C", "Enter"]) await tab.page.keyboard.press(keys);
  await server.log.next(/from the clipboard and 海/);
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), "from the clipboard and 海");
});

test("a dropped build file becomes a ghost", async () => {
  const folder = path.join(import.meta.dirname, "../../data/blueprints");
  const name = fs.readdirSync(folder).find((each) => each.endsWith(".schem"));
  await tab.page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, [...fs.readFileSync(path.join(folder, name))]],
  );
  await tab.status(new RegExp(`a ghost of ${name}`));
});

test("a lost GL context and a hidden tab do not end her visit", async () => {
  const joins = () => server.log.lines.filter((line) => line.includes("Ann joined")).length;
  const before = joins();
  await tab.page.evaluate(() => {
    globalThis.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    globalThis.loser.loseContext();
  });
  await tab.page.getByText("You are still in the world").waitFor();
  await tab.page.evaluate(() => globalThis.loser.restoreContext());
  await tab.log.next(/^playing as Ann/);

  // A hidden tab gets no frames, and its timers may wait for a minute. The server drops a client that is silent for 30 s.
  await tab.page.evaluate(() => {
    for (let timer = setTimeout(() => {}); timer > 0; --timer) clearInterval(timer);
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (frame) => {
      globalThis.show = () => Object.assign(globalThis, { requestAnimationFrame: request }) && frame();
    };
  });
  await sleep(33_000);
  await tab.page.evaluate(() => globalThis.show());
  await tab.status(/standing/);
  assert.equal(joins(), before);
  assert.equal(await server.ask("players"), "1 here: Ann");
});

test("after a reload she is the same player in the same place, and the program is not fetched again", async () => {
  await standAt([3.5, 2, 4.5]);
  const program = tab.page.waitForResponse(/unmoor\.wasm/);
  await tab.page.reload();
  assert.equal((await program).status(), 304);
  await tab.log.fresh(/^playing as Ann/);
  const now = await tab.status(/standing/);
  assert.equal(now.frame, "build 1");
  assert.ok(distance(now.at, [3.5, 2, 4.5]) < 0.5, `she is at ${now.at}`);
  assert.deepEqual(await server.numbers('world:player("Ann"):count("diamond")'), [3]);
  assert.deepEqual(tab.faults, []);
});

test("she comes back by herself when a server that has died does", async () => {
  await server.ask("save");
  await server.stop("SIGKILL");
  await tab.log.next(/the connection was lost/);
  server = await startServer(world, { ...settings, port: server.port });
  await tab.log.next(/^playing as Ann/);
  assert.equal((await tab.status(/standing/)).frame, "build 1");
});

test("her saved key is hers in the game's own client and in another browser", async () => {
  await server.ask("kick Ann: time for tea");
  await tab.log.next(/time for tea/);
  const saving = tab.page.waitForEvent("download");
  await tab.click("Save my key");
  const home = path.join(scratch, "ann");
  const key = path.join(home, "unmoor", "identity.pem");
  await (await saving).saveAs(key);
  await tab.page.close();
  native = await startGame(
    ["join", `127.0.0.1:${server.port}`, "--name", "Ann", "--password", settings.password],
    modest,
    home,
  );
  await native.log.next(/client: .* in build 1/);
  await native.stop();

  const other = await Tab.open(browser);
  await other.keepSettings(server.origin, modest);
  await other.page.goto(link("Ann"));
  await other.log.next(/the name Ann is someone else's here/);
  const choosing = other.page.waitForEvent("filechooser");
  await other.frames();
  await other.click("Use a saved key");
  const backup = other.page.waitForEvent("download");
  await (await choosing).setFiles(key);
  await backup;
  await other.click("Join");
  await other.log.next(/^playing as Ann/);
  await other.page.close();
});

test("a second tab does not undo what the first has kept", async () => {
  const first = await Tab.open(browser);
  await first.keepSettings(server.origin, modest);
  const second = await first.openAnother();
  for (const each of [first, second]) {
    await each.page.goto(`${server.origin}/?debug`);
    await each.log.fresh(/^widgets: .*Join@/);
  }
  // Joining stores the server's files in the one, and a new setting is stored in the other.
  await second.page.goto(link("Eve"));
  await second.log.fresh(/^playing as Eve/);
  const files = await until(
    "the server's files",
    async () => (await second.keptFiles()).length > 5 && second.keptFiles(),
  );
  await second.page.close();
  for (const widget of ["Settings", "Inverted look", "Done"]) await first.click(widget);
  await until("the setting", async () =>
    (await first.keptFiles()).some(([, text]) => /"invert_look": true/.test(text)),
  );
  assert.ok((await first.keptFiles()).length >= files.length);
  await first.page.close();
});

test("without a name it asks, and a wrong password is told", async () => {
  const guest = await Tab.open(browser);
  await guest.keepSettings(server.origin, modest);
  await guest.page.goto(`${server.origin}/?debug#password=wrong`);
  await guest.log.fresh(/text input: on/);
  await guest.page.keyboard.type("Cy");
  await guest.page.keyboard.press("Enter");
  await guest.log.next(/the password is wrong/);
  await guest.picture("refused");
  assert.match(await server.ask("players"), /^(?!.*Cy)/);
  await guest.page.close();
});

test("a browser without WebGL2 is told so", async () => {
  const plain = await launchBrowser(["--disable-webgl2"]);
  try {
    const guest = await Tab.open(plain);
    await guest.page.goto(link("Di"));
    await guest.page.getByText("This browser offers no WebGL2").waitFor();
    await guest.picture("no-webgl");
    assert.equal(await guest.page.evaluate(() => location.hash), "");
  } finally {
    await plain.close();
  }
});
