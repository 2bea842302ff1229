// Ends TLS before the engine: `node tls.js KEYSTORE PASSWORD ENGINE_PORT` prints its own port.
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";

const [keyStore, passphrase, enginePort] = process.argv.slice(2);
const options = { pfx: readFileSync(keyStore), passphrase, noDelay: true };

const server = createServer(options, (caller) => {
  const engine = connect({
    host: "127.0.0.1",
    port: Number(enginePort),
    noDelay: true,
  });
  // Functions are killed with their connections open, which is no fault.
  pipeline(caller, engine, caller, () => {});
}).listen(0, "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (
    server.address()
  );
  console.log(address.port);
});
