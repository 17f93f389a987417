// Starts one of ttw's programs from this system's package. Hooks name the program itself, and never come here.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const path = require("node:path");
const { name } = require("./package.json");

/** @param {string} message */
function fail(message) {
  console.error(`ttw: ${message}`);
  process.exit(1);
}

/** @returns {string} the folder of the programs */
function programs() {
  const own = `${name}-${process.platform}-${process.arch}`;
  try {
    return path.join(path.dirname(require.resolve(`${own}/package.json`)), "bin");
  } catch {
    return fail(`${own} is not installed. Install ${name} again, without --omit=optional, on Linux, macOS or Windows.`);
  }
}

/** @param {string} program */
module.exports = (program) => {
  const args = process.argv.slice(2);
  if (__dirname.split(path.sep).includes("_npx") && ["install", "setup"].includes(args[0])) {
    fail(`npx may delete its copy, and the hooks would then block every call. Run \`npm install -g ${name}\` first.`);
  }
  const child = spawn(path.join(programs(), program), args, { stdio: "inherit" });
  process.on("SIGINT", () => {}); // the terminal sends it to the child too
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("error", (error) => fail(`cannot start ${program}: ${error.message}`));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
};
