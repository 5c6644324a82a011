// Fetches the files of the runtime's manifest, and keeps them in the browser for the next visit.
import { runtime } from "./site.js";

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** A cut or altered file is never used. Over plain HTTP, browsers offer no digest. */
async function isWhole(blob, { bytes, sha256 }) {
  if (blob?.size !== bytes) return false;
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}

async function received(response, count) {
  const chunks = [];
  const reader = response.body.getReader();
  for (let part; !(part = await reader.read()).done; ) {
    chunks.push(part.value);
    count(part.value.length);
  }
  return new Blob(chunks);
}

// A browser may have no cache, forbid it or find it full: Python then starts all the same.
const ignored = () => undefined;

/** Resolves to a Map from each file's name to its Blob. Calls onProgress(bytes, total). */
export async function download({ signal, onProgress }) {
  const listing = await fetched(new URL("manifest.json", runtime), { signal, cache: "no-cache" });
  const manifest = await listing.json();
  const addressOf = ({ name, sha256 }) => new URL(`${name}?${sha256.slice(0, 16)}`, runtime).href;
  const cache = await globalThis.caches?.open(`lecturelib:${runtime.pathname}`).catch(ignored);
  for (const kept of (await cache?.keys().catch(ignored)) ?? []) {
    if (!manifest.map(addressOf).includes(kept.url)) cache.delete(kept).catch(ignored);
  }

  const total = manifest.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  const count = (bytes) => signal.aborted || onProgress((done += bytes), total);

  async function get(file) {
    const address = addressOf(file);
    const kept = await cache?.match(address).then((found) => found?.blob()).catch(ignored);
    if (await isWhole(kept, file).catch(ignored)) {
      count(file.bytes);
      return kept;
    }
    const blob = await received(await fetched(address, { signal, cache: "no-cache" }), count);
    if (!(await isWhole(blob, file))) throw new Error(`${address} arrived damaged`);
    cache?.put(address, new Response(blob)).catch(ignored);
    return blob;
  }

  return new Map(await Promise.all(manifest.map(async (file) => [file.name, await get(file)])));
}
