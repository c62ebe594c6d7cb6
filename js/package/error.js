export class SudokuError extends Error {
  name = "SudokuError";

  /**
   * @param {import("./index.js").ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
