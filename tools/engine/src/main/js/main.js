// Starts the engine, prints "ready PORT" or "failed REASON", and runs until standard input closes.
// The system closes that pipe however the parent ends, so no engine is left behind.
import { once } from "node:events";
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import { api } from "./api.js";
import { Store } from "./store.js";
import { Streams } from "./streams.js";

const LOOPBACK = "127.0.0.1";

const { values: options } = parseArgs({
  options: {
    port: { type: "string", default: "0" },
    data: { type: "string" },
    "also-listen": { type: "string" },
    "index-build-millis": { type: "string", default: "0" },
    "stream-capacity": { type: "string", default: String(64 * 1024 * 1024) },
  },
});

/**
 * @param {import("node:http").RequestListener} listener
 * @param {string} host
 * @param {number} port
 */
async function listen(listener, host, port) {
  // An idle connection stays open, since closing it races with a client that reuses it.
  const server = createServer({ keepAliveTimeout: 0 }, listener);
  try {
    await once(server.listen({ host, port, backlog: 1024 }), "listening");
  } catch (/** @type {any} */ error) {
    /** @type {Record<string, string>} */
    const reasons = {
      EADDRINUSE: `port ${port} is in use on ${host}`,
      EADDRNOTAVAIL: `${host} is not an address of this machine`,
    };
    throw new Error(reasons[error.code] ?? error.message, { cause: error });
  }
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

// Ctrl-C reaches the whole process group. The parent finishes its requests first, then ends this.
process.on("SIGINT", () => {});

try {
  const streams = new Streams(Number(options["stream-capacity"]));
  const store = await Store.open(options.data, (change) =>
    streams.publish(change),
  );
  const stop = () => store.close().finally(() => process.exit(0));
  process.on("SIGTERM", stop);
  process.stdin.on("close", stop).resume();

  const listener = api(store, streams, Number(options["index-build-millis"]));
  const port = await listen(listener, LOOPBACK, Number(options.port));
  const second = options["also-listen"] ?? LOOPBACK;
  if (second !== LOOPBACK) await listen(listener, second, port);
  console.log(`ready ${port}`);
} catch (/** @type {any} */ error) {
  process.stdout.write(`failed ${error.message}\n`, () => process.exit(2));
}
