// The WebSocket to the server that the page came from, for src/web/socket_link.hpp.
import { prove } from "./identity.js";

/** Milliseconds. The server speaks many times a second, so a line that is silent this long is dead. */
const longestSilence = 20_000;

export class GameSocket {
  bytesReceived = 0;
  /** Empty while it is open, and if the server has closed it. */
  fault = "";
  #socket = new WebSocket(`wss://${location.host}/play`);
  /** @type {Uint8Array[]} */
  #inbox = [];
  /** @type {Uint8Array<ArrayBuffer>[] | null} What waits for the key to be proved. */
  #unsent = [];
  #isAsked = false;
  #hasEnded = false;
  #silence = 0;
  #checkedAt = performance.now();

  /** @param {() => void} onNews Called when a packet has come, or the socket has ended. */
  constructor(onNews) {
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => {
      this.#silence = 0;
      if (!this.#isAsked) return this.#answer(data);
      this.bytesReceived += data.byteLength;
      this.#inbox.push(new Uint8Array(data));
      onNews();
    };
    this.#socket.onclose = ({ wasClean }) => {
      this.#end(wasClean ? "" : "the server cannot be reached");
      onNews();
    };
  }

  /** @param {string} fault */
  #end(fault) {
    if (!this.#hasEnded) this.fault = fault;
    this.#hasEnded = true;
    this.close();
  }

  /** @param {ArrayBuffer} question */
  async #answer(question) {
    this.#isAsked = true;
    try {
      for (const packet of [await prove(question), ...(this.#unsent ?? [])]) this.#socket.send(packet);
      this.#unsent = null;
    } catch (error) {
      this.#end(`your key cannot be used: ${error}`);
    }
  }

  /** @param {Uint8Array} packet */
  send(packet) {
    if (this.#unsent) this.#unsent.push(packet.slice());
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(packet.slice());
  }

  receive() {
    return this.#inbox.shift();
  }

  isClosed() {
    // While the page itself stalls it hears nothing, so a long gap counts as a short one.
    const now = performance.now();
    this.#silence += Math.min(now - this.#checkedAt, 1000);
    this.#checkedAt = now;
    if (this.#silence > longestSilence) this.#end("the server has fallen silent");
    return this.#hasEnded && this.#inbox.length === 0;
  }

  close() {
    this.#socket.onmessage = null;
    this.#socket.close();
  }
}
