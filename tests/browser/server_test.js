// What the game's port does with requests that no page of its own would make.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import tls from "node:tls";
import zlib from "node:zlib";
import { scratch, sleep, startServer, until } from "./support.js";

let server;
let proxied;

before(async () => {
  const ocean = ["--generator", "ocean"];
  server = await startServer(path.join(scratch, "world"), {}, ocean);
  const behindProxy = {
    web_address: "https://play.example",
    web_proxy: "127.0.0.1",
    web_certificate: "../world/web-certificate.pem",
  };
  proxied = await startServer(path.join(scratch, "proxied"), behindProxy, ocean);
});
after(() => Promise.all([server.stop(), proxied.stop()]));

/** A connection, and all that has come over it. */
async function connect(to = server) {
  const socket = tls.connect({ host: "127.0.0.1", port: to.port, rejectUnauthorized: false });
  const line = { socket, bytes: Buffer.alloc(0), ended: new Promise((done) => socket.on("close", done)) };
  socket.on("data", (more) => Object.assign(line, { bytes: Buffer.concat([line.bytes, more]) })).on("error", () => {});
  await once(socket, "secureConnect");
  return line;
}

async function ask(head, to = server) {
  const line = await connect(to);
  line.socket.write(`${head}\r\nHost: 127.0.0.1:${to.port}\r\nConnection: close\r\n\r\n`);
  await line.ended;
  const gap = line.bytes.indexOf("\r\n\r\n");
  const headers = line.bytes.subarray(0, gap).toString();
  return { status: Number(headers.split(" ")[1]), headers, body: line.bytes.subarray(gap + 4) };
}

/** Asks for the WebSocket. If it is granted, `question` is the server's challenge. */
async function openSocket(to, origin, extra = "") {
  const line = await connect(to);
  line.socket.write(
    `GET /play HTTP/1.1\r\nHost: 127.0.0.1:${to.port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
      `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${btoa("sixteen  letters")}\r\n${origin && `Origin: ${origin}\r\n`}${extra}\r\n`,
  );
  line.status = Number((await until("an answer", () => /^HTTP\/1.1 (\d+)/.exec(line.bytes.toString())))[1]);
  if (line.status !== 101) line.socket.destroy();
  else [line.question] = await until("the challenge", () => /[0-9a-f]{64}\n[0-9a-f]{64}$/.exec(line.bytes.toString()));
  return line;
}

/** Sends a binary frame, with a mask of zeros. */
function send(line, payload, length = payload.length) {
  const size = Buffer.alloc(length < 126 ? 0 : 8);
  if (size.length > 0) size.writeBigUInt64BE(BigInt(length));
  line.socket.write(
    Buffer.concat([Buffer.of(0x82, 0x80 | (length < 126 ? length : 127)), size, Buffer.alloc(4), payload]),
  );
}

function proofOf(origin, question) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync("ed25519");
  const signature = crypto.sign(null, Buffer.from(`Unmoor browser login\n${origin}\n${question}`), privateKey);
  return Buffer.concat([Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url"), signature]);
}

async function assertEndsWithin(line, seconds) {
  const late = sleep(1000 * seconds, "open", { ref: false });
  assert.notEqual(await Promise.race([line.ended, late]), "open");
}

test("the page has a strict policy, and the whole client is under 6 MB", async () => {
  const { status, headers } = await ask("GET / HTTP/1.1");
  assert.equal(status, 200);
  assert.match(headers, /Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
  assert.doesNotMatch(headers, /'unsafe-/);
  const site = path.join(process.env.UNMOOR_PROGRAMS, "../share/unmoor/web");
  let total = 0;
  for (const name of fs.readdirSync(site).filter((each) => !each.endsWith(".gz"))) {
    const { body } = await ask(`GET /${name === "index.html" ? "" : name} HTTP/1.1\r\nAccept-Encoding: br, gzip`);
    assert.ok(zlib.gunzipSync(body).equals(fs.readFileSync(path.join(site, name))), name);
    total += body.length;
  }
  assert.ok(total > 1e6 && total < 6e6, `${total} bytes`);
});

test("nothing but its own files is served", async () => {
  const outside = [
    "/../server.json",
    "/../../world/server-key.pem",
    "/%2e%2e/font.ttf",
    "/..%2ffont.ttf",
    "//etc/passwd",
    "/..\\font.ttf",
    "/data/content",
    "/unmoor.js/",
    "/unmoor.js%00",
    "/unmoor.js.gz",
    "/play",
    "*",
    path.join(scratch, "world/server.json"),
  ];
  for (const target of outside) assert.equal((await ask(`GET ${target} HTTP/1.1`)).status, 404, target);
  for (const method of ["POST", "PUT", "DELETE", "CONNECT"])
    assert.equal((await ask(`${method} / HTTP/1.1`)).status, 405);
  assert.equal((await ask("HEAD /unmoor.js HTTP/1.1")).body.length, 0);
});

test("plain HTTP gets no page, only a word on what to do", async () => {
  const socket = net.connect(server.port, "127.0.0.1").on("error", () => {});
  socket.write("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
  assert.match(String(await once(socket, "data")), /^HTTP\/1.1 400 .*speaks only HTTPS/s);
  socket.destroy();
});

test("only the server's own page gets the socket", async () => {
  const foreign = [
    "https://evil.example",
    "",
    "null",
    `http://127.0.0.1:${server.port}`,
    "https://127.0.0.1",
    `${server.origin}.evil.example`,
  ];
  for (const origin of foreign) assert.equal((await openSocket(server, origin)).status, 403, origin);
  assert.equal((await openSocket(proxied, proxied.origin)).status, 403);
  const own = await openSocket(server, server.origin);
  assert.equal(own.question.split("\n")[0], server.key);
  own.socket.destroy();
});

test("a proof is good only for its own server, origin and connection", async () => {
  const other = await openSocket(server, server.origin);
  const forgeries = [
    (question) => proofOf("https://evil.example", question),
    (question) => proofOf(server.origin, question.replace(server.key, proxied.key)),
    () => proofOf(server.origin, other.question),
    () => Buffer.alloc(95),
  ];
  for (const forge of forgeries) {
    const line = await openSocket(server, server.origin);
    const refusal = server.log.fresh(/did not get in: (it has not proved|its proof has 95 bytes)/);
    send(line, forge(line.question));
    await Promise.all([refusal, line.ended]);
  }
  // With a true proof the game itself is reached, and objects to what follows.
  send(other, proofOf(server.origin, other.question));
  send(other, Buffer.of(255, 255, 255));
  await server.log.next(/dropped 127\.0\.0\.1: /);
  await other.ended;
});

test("behind a proxy, the owner's certificate and the client's own address are used", async () => {
  const line = await openSocket(
    proxied,
    "https://play.example",
    "X-Forwarded-For: 10.0.0.1\r\nX-Forwarded-For: 192.0.2.7\r\n",
  );
  const owners = new crypto.X509Certificate(fs.readFileSync(path.join(scratch, "world/web-certificate.pem")));
  assert.equal(line.socket.getPeerCertificate().fingerprint256, owners.fingerprint256);
  assert.ok(proxied.log.lines.some((each) => each.includes(owners.fingerprint256.replaceAll(":", "").toLowerCase())));
  send(line, proofOf("https://play.example", line.question));
  send(line, Buffer.of(255, 255, 255));
  await proxied.log.next(/dropped 192\.0\.2\.7: /);
});

test("what is too large is refused at once", async () => {
  assert.equal((await ask(`GET / HTTP/1.1\r\nCookie: ${"a".repeat(9000)}`)).status, 431);
  assert.equal((await ask("GET / HTTP/1.1\r\nContent-Length: 1000000000")).status, 400);
  const early = await openSocket(server, server.origin);
  send(early, Buffer.alloc(200), 2 ** 40);
  await until("the refusal", () => early.bytes.includes(Buffer.of(0x88, 2, 3, 0xf1)));
  early.socket.destroy();
  const proven = await openSocket(server, server.origin);
  send(proven, proofOf(server.origin, proven.question));
  send(proven, Buffer.alloc(70_000));
  await until("the refusal", () => proven.bytes.includes(Buffer.of(0x88, 2, 3, 0xf1)));
  proven.socket.destroy();
});

test("a crowd of idle connections shuts nobody out", async () => {
  const crowd = [];
  while (crowd.length < 270) crowd.push(await connect());
  assert.equal((await ask("GET / HTTP/1.1")).status, 200);
  await assertEndsWithin(crowd[0], 5);
  for (const line of crowd) line.socket.destroy();
});

describe("each is dropped after ten seconds", { concurrency: true }, () => {
  test("a silent connection", async () => assertEndsWithin(await connect(), 30));

  test("a request that comes a byte at a time", async () => {
    const line = await connect();
    line.socket.write("GET / HTTP/1.1\r\nCookie: ");
    const drip = setInterval(() => line.socket.write("a"), 200);
    await assertEndsWithin(line, 30).finally(() => clearInterval(drip));
  });

  test("a socket that proves nothing", async () => assertEndsWithin(await openSocket(server, server.origin), 30));

  test("a proven socket that never says hello", async () => {
    const line = await openSocket(server, server.origin);
    send(line, proofOf(server.origin, line.question));
    await assertEndsWithin(line, 30);
    assert.ok(line.bytes.includes("it never said hello"));
  });
});
