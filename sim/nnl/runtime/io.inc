/* Text input and output. Channel 0 is the keyboard or the screen, and channel 1 is the file. */

int nnl_is_open[2];          /* the input file and the output file */
nnl_int nnl_line_counts[2];  /* line feeds read from each channel */
nnl_int nnl_word_line;       /* the line of the word in nnl_text */
char nnl_text[1024];

/* Reads up to the next white space into nnl_text, and returns it. */
char *nnl_read_word(nnl_int channel) {
  size_t length = 0;
  if (channel && !nnl_is_open[0]) nnl_fail("infile needs an earlier filein");
  for (;;) {
    int byte = nnl_read_byte(channel);
    int is_separator = byte == EOF || byte == ' ' || (byte >= '\t' && byte <= '\r');
    if (length == 0) nnl_word_line = nnl_line_counts[channel] + 1;
    nnl_line_counts[channel] += byte == '\n';
    if (is_separator && length > 0) break;
    if (byte == EOF) nnl_fail(channel ? "the input file has no more values" : "end of input");
    if (length + 1 == sizeof nnl_text) nnl_fail("an input word is longer than 1023 bytes");
    if (!is_separator) nnl_text[length++] = (char)(byte < ' ' || byte == 127 ? '?' : byte);
    if (length == 3 && memcmp(nnl_text, "\357\273\277", 3) == 0) length = 0; /* byte-order mark */
  }
  nnl_text[length] = 0;
  return nnl_text;
}

double nnl_read_number(nnl_int channel, nnl_int is_integer) {
  char *end;
  double value = strtod(nnl_read_word(channel), &end);
  if (*end || strspn(nnl_text, "0123456789+-.eE") != strlen(nnl_text)) {
    nnl_fail_about("expected a number, got '%.40s' on input line %ld; numbers have a decimal point "
                   "and white space between them", nnl_text, nnl_word_line, 0);
  }
  if (is_integer && nnl_truncate(value) != value) {
    nnl_fail_about("expected an integer, got '%.40s' on input line %ld", nnl_text, nnl_word_line, 0);
  }
  return nnl_fit_real(value);
}

void nnl_open_file(nnl_int is_output, const char *path) {
  nnl_open(is_output, path);
  nnl_is_open[is_output] = 1;
  if (!is_output) nnl_line_counts[1] = 0;
}

void nnl_print_text(nnl_int channel, const char *text) {
  if (channel && !nnl_is_open[1]) nnl_fail("output to a file needs an earlier fileout");
  nnl_write(channel, text);
}

void nnl_print_character(nnl_int channel, nnl_int value) {
  sprintf(nnl_text, "%c", (int)value);
  nnl_print_text(channel, nnl_text);
}

void nnl_print_integer(nnl_int channel, nnl_int value) {
  sprintf(nnl_text, "%ld", (long)value);
  nnl_print_text(channel, nnl_text);
}

void nnl_print_real(nnl_int channel, double value) {
  sprintf(nnl_text, "%6.2f", value);
  nnl_print_text(channel, nnl_text);
}

/* With enough decimals to distinguish every value, and without trailing zeros. */
void nnl_print_fixed(nnl_int channel, nnl_int value) {
  int decimal_count = nnl_resolution < 10 ? 4 : nnl_resolution * 302 / 1000 + 1;
  int length = sprintf(nnl_text, "%.*f", decimal_count, (double)value / nnl_get_one());
  while (nnl_text[length - 1] == '0') --length;
  nnl_text[nnl_text[length - 1] == '.' ? length - 1 : length] = 0;
  nnl_print_text(channel, nnl_text);
}

/* Each row of a matrix starts a line. */
void nnl_print_view(nnl_int channel, struct nnl_view view) {
  nnl_int index, width = view.array->column_count;
  for (index = 0; index < view.count; ++index) {
    if (index % width > 0) nnl_print_text(channel, " ");
    else if (view.count > width) nnl_print_text(channel, "\n");
    nnl_print_fixed(channel, view.data[index]);
  }
}
