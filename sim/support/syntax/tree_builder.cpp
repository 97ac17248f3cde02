#include "sim/support/syntax/tree_builder.h"

#include "sim/support/text.h"

namespace pulsesim::syntax {
namespace {

/// The reason why no language accepts the start of `rest`, or "". `rest` is not empty.
std::string explain_character(std::string_view rest) {
  if (rest[0] == '"' && rest.find('"', 1) >= rest.find('\n')) return "unterminated string";
  if (rest[0] == '\x1b') return "this is a terminal's escape code; save the file as plain text";
  if (rest[0] == '\n') return "";
  if ((rest[0] & 0xe0) == 0) return "this is an invisible control character; delete it";
  if ((rest[0] & 0x80) == 0) return "";
  for (std::size_t size = 2; size <= 4; ++size) {
    if (!is_utf8(rest.substr(0, size))) continue;
    return quote_string(rest.substr(0, size)) + " is a typographic character; type the plain one";
  }
  return "this is not UTF-8 text; save it as UTF-8";
}

}  // namespace

ParserState::ParserState(const Source& source, ExplainError explain_error)
    : source_(source),
      explain_error_(explain_error),
      token_(std::string_view(source.file.get_text()).substr(0, 0)) {}

void ParserState::enter_nesting() {
  if (++nesting_depth_ > kMaxNestingDepth) fail_too_deep(token_);
}

void ParserState::fail_too_deep(std::string_view token) const {
  fail(token, "this is nested more than " + format_grouped(kMaxNestingDepth) + " deep");
}

void ParserState::fail_expected(std::string_view expected, const char* position) const {
  const std::string_view text = source_.file.get_text();
  const std::string_view rest = text.substr(position - text.data());
  if (!rest.empty()) {
    std::string cause = explain_error_ != nullptr ? explain_error_(rest) : "";
    if (cause.empty()) cause = explain_character(rest);
    if (!cause.empty()) fail(rest, cause);
  }
  // Punctuation that is missing from the end of a line is reported there, not on the next line.
  const std::string message = "expected " + std::string(expected);
  const char* const token_end = token_.data() + token_.size();
  const bool is_punctuation = expected.front() == '\'';
  if (!token_.empty() &&
      (rest.empty() || (is_punctuation && std::find(token_end, position, '\n') != position))) {
    fail(token_.substr(token_.size()), message + " after " + quote_string(token_));
  }
  fail(rest, message);
}

}  // namespace pulsesim::syntax
