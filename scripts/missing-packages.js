// Prints the Debian packages that the tests need and this machine lacks, for someone who is not root to install.

console.log(require("./install.js").missingSystemPackages().join(" "));
