/* Arithmetic. A fixed-point value is an integer that counts steps of 2^-nnl_resolution. */

int nnl_width;
int nnl_resolution;

void nnl_fail_overflow(void) { nnl_fail("overflow: a value does not fit 32 bits"); }

nnl_int nnl_fit(nnl_int x) {
  if (x > 2147483647L || x < -2147483647L) nnl_fail_overflow();
  return x;
}

double nnl_fit_real(double x) {
  if (!(x <= 3.4e38 && x >= -3.4e38)) nnl_fail("overflow: a value does not fit a float");
  return x;
}

nnl_int nnl_check_divisor(nnl_int x) {
  if (x == 0) nnl_fail("division by zero");
  return x;
}

double nnl_divide_real(double x, double y) {
  nnl_check_divisor(y != 0);
  return nnl_fit_real(x / y);
}

nnl_int nnl_get_one(void) { return (nnl_int)1 << nnl_resolution; }

/* x / 2^nnl_resolution, rounded toward zero. */
nnl_int nnl_rescale(nnl_int x) { return x < 0 ? -(-x >> nnl_resolution) : x >> nnl_resolution; }

nnl_int nnl_truncate(double x) {
  if (!(x < 2147483648.0 && x > -2147483648.0)) nnl_fail_overflow();
  return (nnl_int)x;
}

/* The nearest fixed-point value. */
nnl_int nnl_to_fixed(double x) { return nnl_truncate(x * nnl_get_one() + (x < 0 ? -0.5 : 0.5)); }

/* The nearest value that fits nnl_width bits. */
nnl_int nnl_clamp(nnl_int x) {
  nnl_int size = (nnl_int)1 << (nnl_width - 1);
  return x >= size ? size - 1 : x < -size ? -size : x;
}

double nnl_min(double x, double y) { return x < y ? x : y; }
double nnl_max(double x, double y) { return x > y ? x : y; }
double nnl_abs(double x) { return x < 0 ? -x : x; }

/* exp, ln and sqrt use no maths library, whose last digits would differ between machines. */
double nnl_exp(double x) {
  double sum = 1, base = x < 0 ? 0.5 : 2;
  long power;
  int term;
  x = nnl_max(nnl_min(x, 100), -200);
  power = (long)(x * 1.4426950408889634 + (x < 0 ? -0.5 : 0.5));
  x -= power * 0.6931471805599453;
  for (term = 11; term > 0; --term) sum = 1 + sum * (x / term);
  for (power = labs(power); power > 0; power /= 2, base *= base) {
    if (power % 2) sum *= base;
  }
  return sum;
}

double nnl_ln(double x) {
  double sum = 0;
  int power = 0, term;
  if (!(x > 0)) nnl_fail("the argument of ln is not positive");
  for (; x > 1.5; ++power) x /= 2;
  for (; x < 0.75; --power) x *= 2;
  x = (x - 1) / (x + 1);
  for (term = 21; term > 0; term -= 2) sum = 1.0 / term + sum * x * x;
  return 2 * x * sum + power * 0.6931471805599453;
}

double nnl_sqrt(double x) {
  double estimate;
  if (x < 0) nnl_fail("the argument of sqrt is negative");
  if (x == 0) return 0;
  estimate = (float)nnl_exp(nnl_ln(x) / 2);
  estimate = (estimate + x / estimate) / 2;
  return (estimate + x / estimate) / 2;
}

/* Generator 0 serves random() and generator 1 serves binary(). Each hashes a 32-bit counter. */

unsigned long nnl_seed_offset;
unsigned long nnl_seeds[2];
unsigned long nnl_counters[2];

unsigned long nnl_hash(unsigned long x) {
  x &= 0xffffffffUL;
  x = (x ^ x >> 16) * 0x85ebca6bUL & 0xffffffffUL;
  x = (x ^ x >> 13) * 0xc2b2ae35UL & 0xffffffffUL;
  return x ^ x >> 16;
}

void nnl_set_seed(nnl_int generator, nnl_int seed) {
  if (seed > 1) nnl_seeds[generator] = (unsigned long)seed;
  if (seed > 1 || seed == 0) {
    nnl_counters[generator] = nnl_hash(nnl_hash(nnl_seeds[generator] * 2 + generator) +
                                       nnl_seed_offset);
  }
}

/* Uniform in [0, 1). */
double nnl_draw_uniform(int generator) {
  return nnl_hash(nnl_counters[generator] += 0x9e3779b9UL) / 4294967296.0;
}

void nnl_start(int width, int resolution, unsigned long seed_offset) {
  nnl_width = width;
  nnl_resolution = resolution;
  nnl_seed_offset = seed_offset;
  nnl_set_seed(0, 0);
  nnl_set_seed(1, 0);
}
