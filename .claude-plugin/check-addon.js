// Tells the person when the addon cannot load. Claude Code would only fall back on its built-in, and not say why.

try {
  require("../lib/addon.js");
} catch (error) {
  const systemMessage =
    `${/** @type {Error} */ (error).message}\n` +
    "Then run `ask-user-more setup claude` from there. Until then Claude asks in its built-in dialog.";
  console.log(JSON.stringify({ systemMessage }));
}
