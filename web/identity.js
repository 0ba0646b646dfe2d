// The player's Ed25519 key. It is the same kind as the game's, and either can use the other's file.
import { downloadBlob } from "./files.js";

const storedAs = "key";
const algorithm = "Ed25519";
/** Bytes. A key's file has some hundreds. */
const maxKeyFile = 16_384;

/** "loaded" or "refused" once a file has been read, until the game has taken that. */
let outcome = "";

/** @param {string} base64 */
function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} base64 In PKCS #8. */
function importKey(base64) {
  return crypto.subtle.importKey("pkcs8", bytesOf(base64), algorithm, true, ["sign"]);
}

/** Makes the key on the first visit. It fails in a browser that has no Ed25519. */
export async function prepare() {
  if (localStorage.getItem(storedAs) !== null) return;
  const pair = /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey(algorithm, true, ["sign"]));
  const exported = new Uint8Array(await crypto.subtle.exportKey("pkcs8", pair.privateKey));
  // Another tab may have been quicker.
  if (localStorage.getItem(storedAs) === null) localStorage.setItem(storedAs, btoa(String.fromCharCode(...exported)));
}

/**
 * Answers the challenge of src/net/challenge.hpp.
 * @param {ArrayBuffer} question
 */
export async function prove(question) {
  await prepare();
  const key = await importKey(localStorage.getItem(storedAs) ?? "");
  const { x = "" } = await crypto.subtle.exportKey("jwk", key);
  const signed = await new Blob([`Unmoor browser login\n${location.origin}\n`, question]).arrayBuffer();
  const signature = new Uint8Array(await crypto.subtle.sign(algorithm, key, signed));
  return Uint8Array.of(...bytesOf(x.replaceAll("-", "+").replaceAll("_", "/")), ...signature);
}

export function saveKey() {
  const pem = `-----BEGIN PRIVATE KEY-----\n${localStorage.getItem(storedAs)}\n-----END PRIVATE KEY-----\n`;
  downloadBlob("identity.pem", new Blob([pem], { type: "application/x-pem-file" }));
}

/**
 * The key that it replaces is saved first, since names may belong to that.
 * @param {File} file
 */
async function loadKey(file) {
  try {
    const text = await file.slice(0, maxKeyFile).text();
    const base64 = /-----BEGIN PRIVATE KEY-----([^-]*)-----END/.exec(text)?.[1].replace(/\s/g, "") ?? "";
    await importKey(base64);
    saveKey();
    localStorage.setItem(storedAs, base64);
    outcome = "loaded";
  } catch {
    outcome = "refused";
  }
}

export function chooseKey() {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".pem" });
  chooser.addEventListener("change", () => chooser.files?.[0] && loadKey(chooser.files[0]));
  chooser.click();
}

export function takeOutcome() {
  const taken = outcome;
  outcome = "";
  return taken;
}
