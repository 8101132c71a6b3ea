import path from "node:path";
import { fileURLToPath } from "node:url";

export const PLAYGROUND = fileURLToPath(new URL("..", import.meta.url));
export const REPOSITORY = path.dirname(PLAYGROUND);
export const SITE = path.join(PLAYGROUND, "dist");
