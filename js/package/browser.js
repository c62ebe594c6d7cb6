// The entry for browsers, workers and bundlers. It fetches the module that lies beside it.

import load from "./native.js";

await load();

export * from "./api.js";
