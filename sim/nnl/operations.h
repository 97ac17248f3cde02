// The operations of a compiled program, each as an expression that is both C89 and C++. The
// interpreter compiles that text and the C emitter prints it, so the two cannot disagree.
//
// A placeholder is a letter and an operand's index. The letter gives the operand's C type:
// I integer or fixed point, F double, A array pointer, V view, T text. An F operand may be
// an integer. The nnl_ functions are in runtime/.
#pragma once

#include <cstdint>

// clang-format off
#define NNL_INTEGER_OPERATIONS(X)                                                 \
  X(kElement, *nnl_element(A0, I1, I2))                                           \
  X(kItem, *nnl_item(V0, I1))                                                     \
  X(kAdd, nnl_fit((nnl_int)I0 + I1))                                              \
  X(kSubtract, nnl_fit((nnl_int)I0 - I1))                                         \
  X(kMultiply, nnl_fit((nnl_int)I0 * I1))                                         \
  X(kDivide, ((nnl_int)I0 / nnl_check_divisor(I1)))                               \
  X(kRemainder, ((nnl_int)I0 % nnl_check_divisor(I1)))                            \
  X(kMultiplyFixed, nnl_fit(nnl_rescale((nnl_int)I0 * I1)))                       \
  X(kDivideFixed, nnl_fit((nnl_int)I0 * nnl_get_one() / nnl_check_divisor(I1)))   \
  X(kIntegerToFixed, nnl_fit((nnl_int)I0 * nnl_get_one()))                        \
  X(kFixedToInteger, nnl_rescale(I0))                                             \
  X(kRealToFixed, nnl_to_fixed(F0))                                               \
  X(kRealToInteger, nnl_truncate(F0))                                             \
  X(kClamp, nnl_clamp(I0))                                                        \
  X(kEqual, -(F0 == F1))                                                          \
  X(kNotEqual, -(F0 != F1))                                                       \
  X(kLess, -(F0 < F1))                                                            \
  X(kLessOrEqual, -(F0 <= F1))                                                    \
  X(kUnitThreshold, (F0 >= 0 ? 1 : 0))                                            \
  X(kBipolarThreshold, (F0 >= 0 ? 1 : -1))                                        \
  X(kCheckIndex, nnl_check_index(T0, I1, I2))                                     \
  X(kRowCount, (A0)->row_count)                                                   \
  X(kItemCount, V0.count)                                                         \
  X(kHamming, nnl_count_differences(V0, V1))                                      \
  X(kFindExtreme, nnl_find_extreme(V0, I1))                                       \
  X(kReadCharacter, (unsigned char)nnl_read_word(I0)[0])

#define NNL_REAL_OPERATIONS(X)                                                    \
  X(kAddReal, nnl_fit_real(F0 + F1))                                              \
  X(kSubtractReal, nnl_fit_real(F0 - F1))                                         \
  X(kMultiplyReal, nnl_fit_real(F0 * F1))                                         \
  X(kDivideReal, nnl_divide_real(F0, F1))                                         \
  X(kIntegerToReal, (double)I0)                                                   \
  X(kFixedToReal, ((double)I0 / nnl_get_one()))                                   \
  X(kRoundToFloat, (double)(float)F0)                                             \
  X(kMin, nnl_min(F0, F1))                                                        \
  X(kMax, nnl_max(F0, F1))                                                        \
  X(kAbs, nnl_abs(F0))                                                            \
  X(kSigmoid, (1 / (1 + nnl_exp(0 - F0))))                                        \
  X(kExp, nnl_fit_real(nnl_exp(F0)))                                              \
  X(kLn, nnl_ln(F0))                                                              \
  X(kSqrt, nnl_sqrt(F0))                                                          \
  X(kRandom, (F0 * (2 * nnl_draw_uniform(0) - 1)))                                \
  X(kReadNumber, nnl_read_number(I0, I1))

#define NNL_VIEW_OPERATIONS(X)                                                    \
  X(kWholeArray, nnl_view_rows(A0, 0, (A0)->row_count))                           \
  X(kRow, nnl_view_rows(A0, I1, 1))

#define NNL_VOID_OPERATIONS(X)                                                    \
  X(kCreate, nnl_create(A0, I1, I2))                                              \
  X(kCopy, nnl_copy(V0, V1))                                                      \
  X(kCheckCount, nnl_check_count(V0, I1))                                         \
  X(kLoadBinary, nnl_load_binary(V0, A1, I2, I3, I4, I5))                         \
  X(kSetSeed, nnl_set_seed(I0, I1))                                               \
  X(kOpen, nnl_open_file(I0, T1))                                                 \
  X(kOpenTyped, nnl_open_file(I0, nnl_read_word(0)))                              \
  X(kPrintText, nnl_print_text(I0, T1))                                           \
  X(kPrintCharacter, nnl_print_character(I0, I1))                                 \
  X(kPrintInteger, nnl_print_integer(I0, I1))                                     \
  X(kPrintFixed, nnl_print_fixed(I0, I1))                                         \
  X(kPrintReal, nnl_print_real(I0, F1))                                           \
  X(kPrintView, nnl_print_view(I0, V1))                                           \
  X(kFail, nnl_fail(T0))

#define NNL_OPERATIONS(X) \
  NNL_INTEGER_OPERATIONS(X) NNL_REAL_OPERATIONS(X) NNL_VIEW_OPERATIONS(X) NNL_VOID_OPERATIONS(X)

namespace pulsesim::nnl {

enum class Operation : std::uint8_t {
#define NNL_ENUMERATOR(name, code) name,
  NNL_OPERATIONS(NNL_ENUMERATOR)
#undef NNL_ENUMERATOR
  // The leaves of an expression.
  kInteger, kReal, kIntegerVariable, kRealVariable, kArray, kText,
};
// clang-format on

}  // namespace pulsesim::nnl
