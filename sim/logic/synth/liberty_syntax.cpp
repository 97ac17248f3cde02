#include "sim/logic/synth/liberty_syntax.h"

#include <algorithm>
#include <utility>

namespace pulsesim::synth {
namespace {

class LibertyParser {
 public:
  explicit LibertyParser(const TextFile& file) : file_(file), rest_(file.get_text()) {}

  LibertyStatement parse_statement(int depth) {
    constexpr int kMaxDepth = 32;
    if (depth > kMaxDepth) fail("groups are nested more than 32 deep");
    LibertyStatement statement{read_word()};
    if (accept(':')) {
      statement.arguments.push_back(read_word());
      // An unquoted expression, such as 0.7 * VDD, continues to the semicolon.
      rest_.remove_prefix(std::min(rest_.find_first_of(";\n}/"), rest_.size()));
    } else if (accept('(')) {
      for (; !accept(')'); accept(',')) statement.arguments.push_back(read_word("(),{};\"\\ \t\n"));
      if (accept('{')) {
        while (!accept('}')) statement.children.push_back(parse_statement(depth + 1));
      }
    } else {
      fail("expected ':' or '('");
    }
    accept(';');
    return statement;
  }

 private:
  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(file_.format_diagnostic(file_.get_text().size() - rest_.size(), message));
  }

  std::string_view read_until(std::string_view terminator, const char* error) {
    const std::size_t end = rest_.find(terminator);
    if (end == std::string_view::npos) fail(error);
    return std::exchange(rest_, rest_.substr(end + terminator.size())).substr(0, end);
  }

  void skip_whitespace() {
    for (;;) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\\"), rest_.size()));
      if (!rest_.starts_with("/*") && !rest_.starts_with("//")) return;
      read_until(rest_[1] == '*' ? "*/" : "\n", "unterminated comment");
    }
  }

  bool accept(char symbol) {
    skip_whitespace();
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view read_word(std::string_view delimiters = ":(),{};\"\\ \t\n") {
    if (accept('"')) return read_until("\"", "unterminated string");
    const std::size_t length = std::min(rest_.find_first_of(delimiters), rest_.size());
    if (length == 0)
      fail(rest_.empty() ? "unexpected end of the Liberty file" : "expected a name or a value");
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }

  const TextFile& file_;
  std::string_view rest_;
};

}  // namespace

const LibertyStatement* LibertyStatement::find_child(std::string_view child_name) const {
  const auto child = std::ranges::find(children, child_name, &LibertyStatement::name);
  return child == children.end() ? nullptr : &*child;
}

std::string_view LibertyStatement::get_attribute(std::string_view child_name) const {
  const LibertyStatement* const child = find_child(child_name);
  return child == nullptr || child->arguments.empty() ? "" : child->arguments.front();
}

LibertyStatement parse_liberty_syntax(const TextFile& file) {
  LibertyStatement library = LibertyParser(file).parse_statement(0);
  if (library.name != "library")
    throw file.make_error("a Liberty file must start with a 'library' group");
  return library;
}

}  // namespace pulsesim::synth
