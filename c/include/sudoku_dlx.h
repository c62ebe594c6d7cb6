/* sudoku-dlx: a fast Sudoku solver. docs/c.md shows how to build and link it.
 *
 * Every function may be called from any number of threads at once. None keeps a pointer that it is given.
 * A function that fails returns a negative SUDOKU_DLX_ERROR_ code, or NULL, and sudoku_dlx_last_error()
 * then tells why. */

#ifndef SUDOKU_DLX_H
#define SUDOKU_DLX_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /* A null pointer, buffers that overlap, or a number that is out of range. */
  SUDOKU_DLX_ERROR_ARGUMENT = -1,
  /* The text is not exactly one puzzle. */
  SUDOKU_DLX_ERROR_INVALID = -2,
  /* The puzzle has a rule that is not applied, or the solver's engine does not serve it. */
  SUDOKU_DLX_ERROR_UNSUPPORTED = -3,
  /* The buffer has no room for all cells of a solution. */
  SUDOKU_DLX_ERROR_SHORT_BUFFER = -4,
  /* The solver's time for one puzzle ran out. */
  SUDOKU_DLX_ERROR_TIMEOUT = -5,
  /* There are more solutions than INT64_MAX, and the limit is above that too. */
  SUDOKU_DLX_ERROR_TOO_MANY = -6,
  /* A bug in the library, or the system refused a thread. */
  SUDOKU_DLX_ERROR_INTERNAL = -7
};

/* What a batch says of one puzzle. */
enum {
  SUDOKU_DLX_NONE = 0,
  SUDOKU_DLX_UNIQUE = 1,   /* from check_batch */
  SUDOKU_DLX_SOLVED = 1,   /* from solve_batch, which does not look for a second solution */
  SUDOKU_DLX_MULTIPLE = 2, /* from check_batch */
  SUDOKU_DLX_TIMEOUT = 254,
  SUDOKU_DLX_INVALID = 255
};

/* Room for a solution on any board, with its terminating zero. */
#define SUDOKU_DLX_LARGEST_SOLUTION 626

/* The number of solutions of one puzzle, up to `limit`, or a negative error. A limit of 1 solves the puzzle,
 * 2 tells whether it is unique, and UINT64_MAX counts all. A limit of 0 is an error.
 *
 * `puzzle` is `length` bytes in any form that the command reads, on any board and with any further rules.
 * It needs no terminating zero.
 *
 * `solution` may be NULL. Otherwise `capacity` must be at least the number of cells, 81 for a classic puzzle.
 * The buffer gets the first solution, a character for each cell, and a terminating zero if there is room for
 * one. If there is no solution it gets the empty string. After an error it is as it was. */
int64_t sudoku_dlx_count(const char *puzzle, size_t length, uint64_t limit, char *solution,
                         size_t capacity);

/* Tells for each of `count` classic puzzles whether it has no solution, one or several. Returns 0, or a
 * negative error.
 *
 * `puzzles` has 81 bytes for each, with nothing between them: 1 to 9, and . or 0 for a blank. `verdicts` gets a
 * byte for each. A malformed puzzle is no error: its verdict is SUDOKU_DLX_INVALID. */
int sudoku_dlx_check_batch(const char *puzzles, size_t count, uint8_t *verdicts);

/* The same, but it stops at the first solution of each puzzle. `solutions` gets 81 bytes for each, which are
 * dots unless the verdict is SUDOKU_DLX_SOLVED. */
int sudoku_dlx_solve_batch(const char *puzzles, size_t count, char *solutions, uint8_t *verdicts);

/* The three functions above use the default engine and all cores, without a limit of time. A solver of your
 * own chooses those. Make one and share it between threads. */
typedef struct SudokuDlxSolver SudokuDlxSolver;

/* `engine` is "dlx", "simd", "dlx-plain" or "backtrack", or NULL for the default. `threads` is at most 4096,
 * or 0 for one on each core. `seconds` is the time for each puzzle, or 0 for no limit. */
SudokuDlxSolver *sudoku_dlx_solver_new(const char *engine, size_t threads, double seconds);

/* No call may be using the solver. NULL is allowed. */
void sudoku_dlx_solver_free(SudokuDlxSolver *solver);

int64_t sudoku_dlx_solver_count(const SudokuDlxSolver *solver, const char *puzzle, size_t length,
                                uint64_t limit, char *solution, size_t capacity);
int sudoku_dlx_solver_check_batch(const SudokuDlxSolver *solver, const char *puzzles, size_t count,
                                  uint8_t *verdicts);
int sudoku_dlx_solver_solve_batch(const SudokuDlxSolver *solver, const char *puzzles, size_t count,
                                  char *solutions, uint8_t *verdicts);

/* Why the last call that failed on this thread did so, in UTF-8, or "" if none has. The text lasts until the
 * next call fails on this thread, or the thread ends. */
const char *sudoku_dlx_last_error(void);

/* Such as "0.1.0". */
const char *sudoku_dlx_version(void);

#ifdef __cplusplus
}
#endif

#endif
