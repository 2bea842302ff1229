// The least client of Lambda's Runtime API. AWS's own for Node needs a C++ build.
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

const INVOCATION = `http://${process.env.AWS_LAMBDA_RUNTIME_API}/2018-06-01/runtime/invocation`;

/**
 * @param {string} path
 * @param {string} [body]
 */
async function call(path, body) {
  const sent = request(`${INVOCATION}/${path}`, {
    method: body ? "POST" : "GET",
  });
  const [reply] = await once(sent.end(body), "response");
  return { headers: reply.headers, body: await text(reply) };
}

/** @param {(event: { queryStringParameters: Record<string, string> }) => Promise<object>} handler */
export async function serve(handler) {
  for (;;) {
    const { headers, body } = await call("next");
    const answer = JSON.stringify(await handler(JSON.parse(body)));
    await call(`${headers["lambda-runtime-aws-request-id"]}/response`, answer);
  }
}
