// Files that come to the page and leave it: the program itself, downloads, and the sounds of mods.

/**
 * Fetches one of the server's files, unless the copy from the last visit still holds. A browser's own cache takes
 * nothing from a server whose certificate it has warned of, so the page has one of its own.
 * @param {string} path
 * @param {(share: number) => void} onProgress
 */
export async function fetchKept(path, onProgress) {
  const cache = await globalThis.caches?.open("unmoor").catch(() => null);
  const kept = await cache?.match(path, { ignoreVary: true });
  const response = await fetch(path, {
    cache: "no-store",
    headers: kept ? { "If-None-Match": kept.headers.get("ETag") ?? "" } : {},
  });
  if (kept && response.status === 304) return kept.arrayBuffer();
  if (!response.ok || !response.body) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  const length = Number(response.headers.get("Unmoor-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      if (length > 0) onProgress(received / length);
      controller.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  // Without room it is only fetched again.
  cache?.put(path, new Response(bytes, { headers: { ETag: response.headers.get("ETag") ?? "" } })).catch(() => {});
  return bytes;
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function downloadBlob(name, blob) {
  const address = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  downloadBlob(name, new Blob([bytes.slice()]));
}

/**
 * @param {Uint8Array} rgb Row by row from the top.
 * @param {number} width
 * @param {number} height
 */
export function downloadPicture(rgb, width, height) {
  const picture = new ImageData(width, height);
  picture.data.fill(255);
  for (let at = 0; at < rgb.length; ++at) picture.data[at + Math.floor(at / 3)] = rgb[at];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
  const name = `unmoor-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.png`;
  canvas.convertToBlob().then((blob) => downloadBlob(name, blob));
}

/**
 * Starts to decode a sound. What it returns has its `samples` or its `fault` filled in later.
 * @param {Uint8Array} file
 * @param {boolean} keepsStereo
 */
export function decodeSound(file, keepsStereo) {
  const sound = { rate: 48_000, channels: 1, samples: /** @type {Int16Array | null} */ (null), fault: "" };
  new OfflineAudioContext(1, 1, sound.rate).decodeAudioData(file.slice().buffer).then(
    (decoded) => {
      sound.channels = keepsStereo && decoded.numberOfChannels === 2 ? 2 : 1;
      const mixed = new Float32Array(decoded.length * sound.channels);
      for (let channel = 0; channel < decoded.numberOfChannels; ++channel) {
        decoded.getChannelData(channel).forEach((level, frame) => {
          mixed[frame * sound.channels + (channel % sound.channels)] +=
            (level * sound.channels) / decoded.numberOfChannels;
        });
      }
      sound.samples = Int16Array.from(mixed, (level) => Math.max(-1, Math.min(1, level)) * 32_767);
    },
    (error) => {
      sound.fault = `the browser cannot decode it: ${error}`;
    },
  );
  return sound;
}
