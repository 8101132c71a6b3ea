// Builds the site into `dist/`: the engine, the page and the starting points.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { PLAYGROUND, REPOSITORY, SITE } from "./paths.js";
import { startingPoints } from "./starts.js";

const TARGET = "wasm32-unknown-unknown";
// The generator's limits on nesting assume the stack of a native program.
const RUSTFLAGS = `-C target-feature=+simd128 -C link-arg=-zstack-size=${8 << 20}`;

// Returns the path of the module.
function buildEngine() {
  const options = ["--package=playground-engine", "--profile=playground", `--target=${TARGET}`];
  const cargo = spawnSync(
    "cargo",
    ["build", ...options, "--message-format=json-render-diagnostics"],
    {
      cwd: REPOSITORY,
      env: { ...process.env, RUSTFLAGS },
      stdio: ["ignore", "pipe", "inherit"],
      encoding: "utf8",
    },
  );
  if (cargo.status !== 0) {
    console.error(`The engine was not built. It needs Rust, and \`rustup target add ${TARGET}\`.`);
    process.exit(1);
  }
  const messages = cargo.stdout.trim().split("\n").map(JSON.parse);
  return messages.flatMap((it) => it.filenames ?? []).find((file) => file.endsWith(".wasm"));
}

// Each is a file of its own, so that none is downloaded until it is chosen. Returns their menu.
function writeStarts() {
  fs.mkdirSync(path.join(SITE, "starts"));
  return startingPoints().map(({ group, id, work }) => {
    fs.writeFileSync(path.join(SITE, "starts", `${id}.json`), JSON.stringify(work));
    return { group, id, title: work.title };
  });
}

const engine = buildEngine();
fs.rmSync(SITE, { recursive: true, force: true });
fs.mkdirSync(SITE);
fs.copyFileSync(engine, path.join(SITE, "engine.wasm"));
await esbuild.build({
  absWorkingDir: PLAYGROUND,
  entryPoints: {
    index: "src/index.html",
    icon: "src/icon.svg",
    main: "src/main.js",
    worker: "src/engine/worker.js",
    style: "src/styles/main.css",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  define: { STARTING_POINTS: JSON.stringify(writeStarts()) },
  bundle: true,
  minify: true,
  format: "esm",
  outdir: SITE,
});
