/* Calls each function of the header. Buffers are on the heap at their exact size, for AddressSanitizer. */

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sudoku_dlx.h"

#define EXPECT(condition)                                                             \
  if (!(condition)) {                                                                 \
    fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, sudoku_dlx_last_error()); \
    exit(1);                                                                          \
  }

#define PUZZLE "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define SOLUTION "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
#define DOTS "................................................................................."
#define CLASHING "55..............................................................................."
#define STRAY "53..7....6..195....98....6.8...6...3q..8.3..17...2...6.6....28....419..5....8..79"
#define SMALL_KILLER ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1"

/* Without a terminating zero. */
static char *copy(const char *text, size_t length) { return memcpy(malloc(length), text, length); }

static int64_t count(const char *text, uint64_t limit, char *solution, size_t capacity) {
  char *exact = copy(text, strlen(text));
  int64_t found = sudoku_dlx_count(exact, strlen(text), limit, solution, capacity);
  free(exact);
  return found;
}

static int fails_with(const char *words) { return strstr(sudoku_dlx_last_error(), words) != NULL; }

static void single_puzzles_have_any_form(void) {
  char *solution = malloc(82);
  EXPECT(count(PUZZLE, 2, solution, 82) == 1 && strcmp(solution, SOLUTION) == 0);
  EXPECT(count("id,quiz\r\n7," PUZZLE "\r\n", 2, NULL, 0) == 1);
  EXPECT(count("1..4\n.41.\n2..3\n.32.", 2, solution, 82) == 1);
  EXPECT(strcmp(solution, "1234341221434321") == 0);
  EXPECT(count("{\"puzzle\": \"................\", \"rules\": \"x\"}", UINT64_MAX, NULL, 0) == 48);
  EXPECT(count(SMALL_KILLER, UINT64_MAX, NULL, 0) == 6);
  EXPECT(count(DOTS, 1000, NULL, 0) == 1000);
  EXPECT(count(CLASHING, 2, solution, 82) == 0 && solution[0] == 0);
  free(solution);
}

static void bad_calls_are_errors_that_write_nothing(void) {
  char *solution = copy(DOTS, 81);
  EXPECT(count(PUZZLE, 2, solution, 80) == SUDOKU_DLX_ERROR_SHORT_BUFFER);
  EXPECT(count(PUZZLE, 0, solution, 81) == SUDOKU_DLX_ERROR_ARGUMENT);
  EXPECT(sudoku_dlx_count(NULL, 0, 2, solution, 81) == SUDOKU_DLX_ERROR_ARGUMENT);
  EXPECT(sudoku_dlx_count(PUZZLE, SIZE_MAX, 2, NULL, 0) == SUDOKU_DLX_ERROR_ARGUMENT);
  EXPECT(sudoku_dlx_count(PUZZLE, 0, 2, solution, 81) == SUDOKU_DLX_ERROR_INVALID);
  EXPECT(count(STRAY, 2, solution, 81) == SUDOKU_DLX_ERROR_INVALID && fails_with("position 37"));
  EXPECT(count(PUZZLE "\n" PUZZLE, 2, solution, 81) == SUDOKU_DLX_ERROR_INVALID);
  EXPECT(count("\xff\xfe\x01", 2, solution, 81) == SUDOKU_DLX_ERROR_INVALID);
  EXPECT(count("{\"puzzle\": \"" PUZZLE "\", \"cages\": [[0, 1]]}", 2, solution, 81) ==
             SUDOKU_DLX_ERROR_UNSUPPORTED && fails_with("cages"));
  EXPECT(count(DOTS, UINT64_MAX, solution, 81) == SUDOKU_DLX_ERROR_TOO_MANY);
  EXPECT(memcmp(solution, DOTS, 81) == 0);
  EXPECT(count(PUZZLE, 1, solution, 81) == 1 && memcmp(solution, SOLUTION, 81) == 0);
  free(solution);
}

/* More than one chunk. With NULL, it uses the functions without a solver. */
static void *batches_keep_their_order(void *solver) {
  enum { ROUNDS = 1100, COUNT = 4 * ROUNDS };
  char *puzzles = malloc(81 * COUNT), *solutions = malloc(81 * COUNT);
  uint8_t *checked = malloc(COUNT), *solved = malloc(COUNT);
  for (int round = 0; round < ROUNDS; round++) {
    memcpy(puzzles + 4 * 81 * round, STRAY PUZZLE CLASHING DOTS, 4 * 81);
  }
  if (solver) {
    EXPECT(sudoku_dlx_solver_check_batch(solver, puzzles, COUNT, checked) == 0);
    EXPECT(sudoku_dlx_solver_solve_batch(solver, puzzles, COUNT, solutions, solved) == 0);
  } else {
    EXPECT(sudoku_dlx_check_batch(puzzles, COUNT, checked) == 0);
    EXPECT(sudoku_dlx_solve_batch(puzzles, COUNT, solutions, solved) == 0);
  }
  const uint8_t verdicts[] = {SUDOKU_DLX_INVALID, SUDOKU_DLX_UNIQUE, SUDOKU_DLX_NONE, SUDOKU_DLX_MULTIPLE};
  const uint8_t outcomes[] = {SUDOKU_DLX_INVALID, SUDOKU_DLX_SOLVED, SUDOKU_DLX_NONE, SUDOKU_DLX_SOLVED};
  for (int round = 0; round < ROUNDS; round++) {
    EXPECT(memcmp(checked + 4 * round, verdicts, 4) == 0 && memcmp(solved + 4 * round, outcomes, 4) == 0);
    EXPECT(memcmp(solutions + 4 * 81 * round, DOTS SOLUTION DOTS, 3 * 81) == 0);
  }
  EXPECT(sudoku_dlx_check_batch(NULL, 0, NULL) == 0);
  EXPECT(sudoku_dlx_check_batch(NULL, 1, checked) == SUDOKU_DLX_ERROR_ARGUMENT);
  EXPECT(sudoku_dlx_check_batch(puzzles, 1, NULL) == SUDOKU_DLX_ERROR_ARGUMENT);
  EXPECT(sudoku_dlx_check_batch(puzzles, SIZE_MAX / 2, checked) == SUDOKU_DLX_ERROR_ARGUMENT);
  EXPECT(sudoku_dlx_solve_batch(puzzles, 2, puzzles + 81, solved) == SUDOKU_DLX_ERROR_ARGUMENT);
  EXPECT(fails_with("overlaps"));
  free(puzzles), free(solutions), free(checked), free(solved);
  return NULL;
}

static void *many_calls(void *solver) {
  EXPECT(*sudoku_dlx_last_error() == 0);
  for (int round = 0; round < 50; round++) single_puzzles_have_any_form();
  return batches_keep_their_order(solver);
}

static void threads_share_solvers_but_not_errors(void) {
  SudokuDlxSolver *solver = sudoku_dlx_solver_new("simd", 2, 0);
  pthread_t threads[8];
  EXPECT(solver);
  for (int index = 0; index < 8; index++) {
    EXPECT(pthread_create(&threads[index], NULL, many_calls, index % 2 ? solver : NULL) == 0);
  }
  for (int index = 0; index < 8; index++) pthread_join(threads[index], NULL);
  EXPECT(sudoku_dlx_solver_count(solver, SMALL_KILLER, strlen(SMALL_KILLER), 2, NULL, 0) ==
         SUDOKU_DLX_ERROR_UNSUPPORTED);
  sudoku_dlx_solver_free(solver);
}

static void a_solver_has_its_settings(void) {
  EXPECT(!sudoku_dlx_solver_new("fast", 1, 0) && fails_with("simd"));
  EXPECT(!sudoku_dlx_solver_new(NULL, 5000, 0) && !sudoku_dlx_solver_new(NULL, 1, -1));
  EXPECT(!sudoku_dlx_solver_new(NULL, 1, NAN));
  EXPECT(sudoku_dlx_solver_count(NULL, PUZZLE, 81, 2, NULL, 0) == SUDOKU_DLX_ERROR_ARGUMENT);
  sudoku_dlx_solver_free(NULL);
  SudokuDlxSolver *hurried = sudoku_dlx_solver_new(NULL, 0, 1e-9);
  uint8_t verdict;
  EXPECT(sudoku_dlx_solver_count(hurried, DOTS, 81, 1000000000, NULL, 0) == SUDOKU_DLX_ERROR_TIMEOUT);
  EXPECT(sudoku_dlx_solver_check_batch(hurried, DOTS, 1, &verdict) == 0 && verdict == SUDOKU_DLX_TIMEOUT);
  sudoku_dlx_solver_free(hurried);
}

int main(void) {
  EXPECT(strchr(sudoku_dlx_version(), '.'));
  single_puzzles_have_any_form();
  bad_calls_are_errors_that_write_nothing();
  threads_share_solvers_but_not_errors();
  a_solver_has_its_settings();
  puts("the C tests pass");
}
