#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Values have 32 bits, so a product needs 64. C89 has no such type where long is narrower. */
#if ((LONG_MAX >> 30) >> 30) > 0
typedef long nnl_int;
#else
typedef long long nnl_int;
#endif

long nnl_line;       /* the NNL line that is running */
FILE *nnl_files[2];  /* from filein and fileout */

void nnl_fail(const char *message) {
  fflush(stdout);
  fprintf(stderr, "line %ld: %s\n", nnl_line, message);
  exit(2);
}

void nnl_close_output(void) {
  if (nnl_files[1] && (ferror(nnl_files[1]) | fclose(nnl_files[1]))) {
    nnl_fail("cannot write the output file");
  }
}

void nnl_open(nnl_int is_output, const char *path) {
  if (is_output) nnl_close_output();
  else if (nnl_files[0]) fclose(nnl_files[0]);
  nnl_files[is_output] = fopen(path, is_output ? "w" : "r");
  if (!nnl_files[is_output]) {
    perror(path);
    nnl_fail("cannot open the file");
  }
}

int nnl_read_byte(nnl_int from_file) {
  if (!from_file) fflush(stdout);
  return getc(from_file ? nnl_files[0] : stdin);
}

void nnl_write(nnl_int to_file, const char *text) { fputs(text, to_file ? nnl_files[1] : stdout); }
