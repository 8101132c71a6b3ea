// A work as the fragment of an address: `#v1.`, and then its JSON in zlib's format and base64url.
// No server sees a fragment, and zlib's checksum tells a link that has been cut or changed.

import { VERSION, checkVersion, checkedWork } from "./work.js";

// Firefox refuses an address of more than a megabyte.
const LONGEST_LINK = 1_000_000;
const MOST_BYTES = 16_000_000;

const bytesOf = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

// Nothing, if the work is too large for a link.
export async function toLink(work) {
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MOST_BYTES) return undefined;
  const bytes = await bytesOf(json.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const link = `#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

// It stops early, since a short link can unpack to more than a page can hold.
async function unpack(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= MOST_BYTES; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) return JSON.parse(await new Blob(chunks).text());
    chunks.push(value);
  }
  throw new RangeError("it is too large");
}

// It throws an error that says what is wrong with the link.
export async function fromLink(link) {
  const [, version, packed] = link.match(/^#v(\d+)\.(.*)$/) ?? [];
  checkVersion(Number(version));
  const value = await unpack(packed).catch((error) => {
    throw error instanceof RangeError ? error : new Error("it is damaged, or has been cut short");
  });
  return checkedWork(value);
}
