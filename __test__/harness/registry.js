// An npm registry on loopback, which a sandbox's npm is pointed at.

const { execFileSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { serveHttp } = require("./model.js");

const tar = (...args) => execFileSync("tar", args, { encoding: "utf8" });

/** The files in a package's tarball, sorted. */
const listTarball = (tarball) =>
  tar("-tzf", tarball)
    .split("\n")
    .flatMap((name) => name.match(/^package\/(.*[^/])$/)?.[1] ?? [])
    .sort();

/** A JSON file in a package's tarball. */
const readTarball = (tarball, name) => JSON.parse(tar("-xzOf", tarball, `package/${name}`));

/** What a registry tells of a tarball. Reading a large one takes a moment, so tests can share the result. */
function describeTarball(tarball) {
  const bytes = fs.readFileSync(tarball);
  return {
    bytes,
    integrity: `sha512-${createHash("sha512").update(bytes).digest("base64")}`,
    // npm reads a package's shrinkwrap only when the registry says that there is one.
    manifest: {
      ...readTarball(tarball, "package.json"),
      _hasShrinkwrap: listTarball(tarball).includes("npm-shrinkwrap.json"),
    },
  };
}

/**
 * Serves packages from `describeTarball`, one version of each, and nothing else.
 * Resolves with `{ downloads }`: the name of each package whose tarball has been fetched.
 */
async function startRegistry(box, packages) {
  const downloads = [];
  const origin = await serveHttp(box, (request, response) => {
    const [name, file] = decodeURIComponent(request.url.slice(1)).split("/-/");
    const found = packages.find(({ manifest }) => manifest.name === name);
    if (!found) return response.writeHead(404).end();
    if (file) {
      downloads.push(name);
      return response.end(found.bytes);
    }
    const { version } = found.manifest;
    const dist = { integrity: found.integrity, tarball: `${origin}/${name}/-/${path.basename(name)}-${version}.tgz` };
    const versions = { [version]: { ...found.manifest, dist } };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
  });
  box.write("~/.npmrc", `registry=${origin}/\naudit=false\nfund=false\nupdate-notifier=false\n`);
  return { downloads };
}

module.exports = { describeTarball, listTarball, readTarball, startRegistry };
