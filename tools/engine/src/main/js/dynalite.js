// dynalite's core, corrected where it compares or measures a value otherwise than DynamoDB does.
// The functions that do so are private to it, so its text is amended as it is loaded. Import this
// before anything of dynalite's, which then finds it in the cache.
import { readFileSync } from "node:fs";
import { Module, createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { sameValue } from "./items.js";

// size() of text stays as it is: DynamoDB, too, counts UTF-16 units there.
const AMENDMENTS = [
  // Text is ordered and measured by its bytes in UTF-8. Stored keys are made of those already.
  [
    "if (type != 'N') return keyPiece",
    "if (type != 'N') return Buffer.from(String(keyPiece)).toString('latin1')",
  ],
  ["return val.length", "return Buffer.byteLength(val)"],
  ["1 : attr.length)", "1 : Buffer.byteLength(attr))"],
  // Empty text has a size.
  ["else if (val.S) {", "else if (val.S != null) {"],
  // Binary is no text.
  ["'base64').toString()", "'base64').toString('latin1')"],
  // A partition key may have several attributes.
  [
    "visitKey(attr, type, !i)",
    "visitKey(attr, type, keySchema[i].KeyType == 'HASH')",
  ],
  ["if (isHash) keyStr = hashPrefix", "if (!keyStr) keyStr = hashPrefix"],
  // Lists and maps are compared by their content.
  [
    "compType != attrType || !valsEqual(attrVal, compVal)",
    "!val || !compVals[0] || !sameValue(val, compVals[0])",
  ],
  [
    "(compType == attrType && valsEqual(attrVal, compVal))",
    "(val && compVals[0] && sameValue(val, compVals[0]))",
  ],
];

const filename = createRequire(import.meta.url).resolve("dynalite/db/index.js");
const require = createRequire(filename);
const source = AMENDMENTS.reduce(
  (text, [wrong, right]) => {
    if (!text.includes(wrong)) throw new Error(`${filename} lacks ${wrong}`);
    return text.replaceAll(wrong, right);
  },
  readFileSync(filename, "utf8"),
);

const core = Object.assign(new Module(filename), { filename, loaded: true });
compileFunction(source, ["exports", "require", "sameValue"], { filename })(
  core.exports,
  require,
  sameValue,
);
require.cache[filename] = core;

export default core.exports;
