/**
 * What a model is told of a call that `ask` has refused. Any other error is thrown on.
 * @param {unknown} error
 */
exports.badCallText = (error) => {
  if (error instanceof TypeError && "errors" in error) return error.message;
  throw error;
};
