import { serve } from "./serve.js";

const { address } = await serve();
console.log(`The playground is at ${address}`);
