/* Tells whether each argument is a puzzle with one solution, and prints that solution. */

#include <stdio.h>
#include <string.h>

#include "sudoku_dlx.h"

int main(int argc, char **argv) {
  int status = 0;
  for (int index = 1; index < argc; index++) {
    char solution[SUDOKU_DLX_LARGEST_SOLUTION];
    int64_t count = sudoku_dlx_count(argv[index], strlen(argv[index]), 2, solution, sizeof solution);
    if (count < 0) {
      fprintf(stderr, "argument %d: %s\n", index, sudoku_dlx_last_error());
      status = 2;
    } else {
      puts(count == 1 ? solution : count == 0 ? "no solution" : "several solutions");
    }
  }
  return status;
}
