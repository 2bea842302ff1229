// Runs `npm ci` in the working directory, unless node_modules already matches the lock file.
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";

const LOCK = "package-lock.json";
const INSTALLED = "node_modules/.installed-lock.json";

if (
  !existsSync(INSTALLED) ||
  !readFileSync(INSTALLED).equals(readFileSync(LOCK))
) {
  // LevelDB ships prebuilt, so no install script needs to run.
  execSync("npm ci --ignore-scripts --no-audit --no-fund --loglevel=error", {
    stdio: "inherit",
  });
  copyFileSync(LOCK, INSTALLED);
}
