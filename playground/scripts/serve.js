import * as esbuild from "esbuild";
import { SITE } from "./paths.js";

// Serves `dist/` to this machine alone, on a free port unless it is given one.
export async function serve(port) {
  const context = await esbuild.context({});
  const server = await context.serve({ servedir: SITE, host: "127.0.0.1", port });
  return { address: `http://127.0.0.1:${server.port}/`, stop: () => context.dispose() };
}
