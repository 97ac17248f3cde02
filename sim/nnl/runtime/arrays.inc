/* Arrays of fixed-point values. A vector has one row. Every access is checked. */

struct nnl_array {
  const char *name; /* 100 bytes at most */
  nnl_int *data;
  nnl_int row_count, column_count;
};

/* One row of an array, or all of it. */
struct nnl_view {
  struct nnl_array *array;
  nnl_int *data;
  nnl_int count;
};

nnl_int nnl_free_element_count;
char nnl_message[512];

/* `format` takes the name, and then up to two numbers. */
void nnl_fail_about(const char *format, const char *name, nnl_int first, nnl_int second) {
  sprintf(nnl_message, format, name, (long)first, (long)second);
  nnl_fail(nnl_message);
}

nnl_int nnl_check_index(const char *name, nnl_int index, nnl_int count) {
  if (index < 0 || index >= count) {
    nnl_fail_about("%s: index %ld is out of range; the size is %ld", name, index, count);
  }
  return index;
}

/* Makes every element 0. */
void nnl_create(struct nnl_array *array, nnl_int row_count, nnl_int column_count) {
  nnl_free_element_count += array->row_count * array->column_count;
  if (row_count < 1 || column_count < 1) {
    nnl_fail_about("%s: cannot create %ld by %ld elements", array->name, row_count, column_count);
  }
  if (row_count * column_count > nnl_free_element_count) {
    nnl_fail_about("%s: %ld by %ld elements exceed the limit on all arrays", array->name, row_count,
                   column_count);
  }
  nnl_free_element_count -= row_count * column_count;
  free(array->data);
  array->data = (nnl_int *)calloc((size_t)(row_count * column_count), sizeof(nnl_int));
  if (!array->data) nnl_fail("out of memory");
  array->row_count = row_count;
  array->column_count = column_count;
}

void nnl_fail_access(struct nnl_array *array, nnl_int row, nnl_int column) {
  if (!array->data) nnl_fail_about("%s is used before it is created", array->name, 0, 0);
  nnl_check_index(array->name, row, array->row_count);
  nnl_check_index(array->name, column, array->column_count);
}

nnl_int *nnl_element(struct nnl_array *array, nnl_int row, nnl_int column) {
  if (row < 0 || row >= array->row_count || column < 0 || column >= array->column_count) {
    nnl_fail_access(array, row, column);
  }
  return array->data + row * array->column_count + column;
}

struct nnl_view nnl_view_rows(struct nnl_array *array, nnl_int first_row, nnl_int row_count) {
  struct nnl_view view;
  view.array = array;
  view.data = nnl_element(array, first_row, 0);
  view.count = row_count * array->column_count;
  return view;
}

nnl_int *nnl_item(struct nnl_view view, nnl_int index) {
  return view.data + nnl_check_index(view.array->name, index, view.count);
}

void nnl_check_count(struct nnl_view view, nnl_int count) {
  if (view.count != count) {
    nnl_fail_about("%s has %ld elements, but %ld are given", view.array->name, view.count, count);
  }
}

void nnl_copy(struct nnl_view target, struct nnl_view source) {
  nnl_check_count(target, source.count);
  memmove(target.data, source.data, (size_t)source.count * sizeof(nnl_int));
}

nnl_int nnl_count_differences(struct nnl_view left, struct nnl_view right) {
  nnl_int index, count = 0;
  nnl_check_count(left, right.count);
  for (index = 0; index < left.count; ++index) count += left.data[index] != right.data[index];
  return count;
}

/* The first index at which sign * element is greatest. */
nnl_int nnl_find_extreme(struct nnl_view view, nnl_int sign) {
  nnl_int index, best = 0;
  for (index = 1; index < view.count; ++index) {
    if (sign * view.data[index] > sign * view.data[best]) best = index;
  }
  return best;
}

/* Fills each row of `target` with two levels. If `memory_row` is negative or `memory` does not
   exist, they are random. Otherwise the row is that memory with `error_count` elements flipped. */
void nnl_load_binary(struct nnl_view target, struct nnl_array *memory, nnl_int memory_row,
                     nnl_int first_level, nnl_int second_level, nnl_int error_count) {
  nnl_int width = target.array->column_count, index, remaining = 0;
  int is_probe = memory_row >= 0 && memory->data;
  if (first_level == second_level) first_level = -first_level;
  if (is_probe) nnl_check_count(nnl_view_rows(memory, memory_row, 1), width);
  if (error_count < 0 || error_count > width) {
    nnl_fail_about("%s: cannot flip %ld of %ld elements", target.array->name, error_count, width);
  }
  for (index = 0; index < target.count; ++index) {
    nnl_int column = index % width;
    double draw = nnl_draw_uniform(1);
    int is_first = draw < 0.5;
    if (is_probe) {
      int is_flipped;
      if (column == 0) remaining = error_count;
      is_flipped = draw * (width - column) < remaining;
      remaining -= is_flipped;
      is_first = (*nnl_element(memory, memory_row, column) == first_level) != is_flipped;
    }
    target.data[index] = is_first ? first_level : second_level;
  }
}
