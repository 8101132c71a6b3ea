// Runs the engine. It is sent the module, and then one request at a time.
// `engine/src/lib.rs` describes the boundary.

const LENGTH_SIZE = 4;
let engine;

function writeRequest(parts) {
  const length = parts.reduce((sum, part) => sum + LENGTH_SIZE + part.length, 0);
  // An address is unsigned, and reserving may replace the memory's buffer.
  let offset = engine.reserve(length) >>> 0;
  const { buffer } = engine.memory;
  for (const part of parts) {
    new DataView(buffer).setUint32(offset, part.length, true);
    new Uint8Array(buffer).set(part, offset + LENGTH_SIZE);
    offset += LENGTH_SIZE + part.length;
  }
}

function* replyParts() {
  const { buffer } = engine.memory;
  let offset = engine.reply_start() >>> 0;
  const end = offset + engine.reply_length();
  while (offset < end) {
    const start = offset + LENGTH_SIZE;
    offset = start + new DataView(buffer).getUint32(offset, true);
    yield buffer.slice(start, offset);
  }
}

// The JSON object, with each attachment as a member.
function readReply() {
  const decode = (part) => new TextDecoder().decode(part);
  const [json, ...attachments] = replyParts();
  const reply = json ? JSON.parse(decode(json)) : {};
  for (let index = 0; index < attachments.length; index += 2) {
    reply[decode(attachments[index])] = attachments[index + 1];
  }
  return reply;
}

// Half of a surrogate pair has no UTF-8. What replaces it is as wide, so offsets still hold.
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

function answer({ request, language }) {
  const json = new TextEncoder().encode(JSON.stringify(request, wellFormed));
  try {
    writeRequest([json, new Uint8Array(language)]);
    const began = performance.now();
    engine.answer();
    return { milliseconds: performance.now() - began, ...readReply() };
  } catch (trap) {
    const cause = trap instanceof RangeError ? "the browser's stack is full" : "out of memory";
    return { failure: readReply().failure ?? cause };
  }
}

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    engine = new WebAssembly.Instance(data).exports;
  } else {
    const reply = answer(data);
    postMessage(
      reply,
      Object.values(reply).filter((member) => member instanceof ArrayBuffer),
    );
  }
};
