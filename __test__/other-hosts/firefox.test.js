// The page's main tests again, in Firefox.

// This folder has an older Playwright, since the newest sends a command that Firefox ESR does not know.
require("../harness").useFirefox(require("playwright-core"));

for (const name of ["form", "keys", "previews", "in-view"]) require(`../page/${name}.test.js`);
