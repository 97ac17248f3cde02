// PEGTL rules that build a syntax tree and report errors with a caret. Rules are named in PEGTL's
// style. A grammar never backtracks over a node: once its first token is read, the rest must
// follow.
//
//   struct number : node<Kind::kNumber, token<plus<digit>, star<blank>>> {};
//   struct negation : node<Kind::kUnary, token<one<'-'>, star<blank>>, required<number, kANumber>>
//   {}; Tree<Kind> tree = parse_tree<Kind, negation>(file);
#pragma once

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/normal.hpp>
#include <tao/pegtl/nothing.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

#include "sim/support/syntax/tree_builder.h"

namespace pulsesim::syntax::rules {

using namespace tao::pegtl;

using Input = memory_input<tracking_mode::lazy, eol::lf, const char*>;

/// Matches all of the rules or consumes nothing.
template <class... Rules>
bool matches(Input& in, ParserState& state) {
  return normal<seq<Rules...>>::template match<apply_mode::nothing, rewind_mode::required, nothing,
                                               normal>(in, state);
}

/// A rule that a function matches.
template <bool (*Function)(Input&, ParserState&)>
struct custom {
  template <apply_mode, rewind_mode, template <class...> class, template <class...> class>
  static bool match(Input& in, ParserState& state) {
    return Function(in, state);
  }
};

/// The no-break and wide spaces of pasted text, the byte-order mark of a concatenated file, and the
/// Ctrl-Z that ends a DOS file.
struct unusual_space
    : sor<one<'\x1a'>, utf8::one<0xa0, 0x202f, 0x3000, 0xfeff>, utf8::range<0x2000, 0x200b>> {};

/// For languages with one statement on a line: white space and a '#' comment, up to the line feed.
struct line_padding : seq<star<sor<blank, unusual_space>>, opt<one<'#'>, star<not_one<'\n'>>>> {};
struct line_break : plus<one<'\n'>, line_padding> {};

template <class Rule, class Trailer>
bool read_token(Input& in, ParserState& state) {
  const char* const start = in.current();
  if (!matches<Rule>(in, state)) return false;
  state.set_token({start, static_cast<std::size_t>(in.current() - start)});
  return matches<Trailer>(in, state);
}

/// Makes the text of `Rule` the current token, and then skips `Trailer`.
template <class Rule, class Trailer = line_padding>
using token = custom<read_token<Rule, Trailer>>;

template <auto Kind, int AdoptedCount, class Head, class... Rest>
bool read_node(Input& in, ParserState& state) {
  auto& builder = static_cast<TreeBuilder<decltype(Kind)>&>(state);
  const std::size_t first = builder.get_stack_size() - AdoptedCount;
  if (!matches<Head>(in, state)) return false;
  const std::string_view head = state.get_token();
  matches<Rest...>(in, state);
  builder.reduce(Kind, head, first);
  return true;
}

/// A node whose token is the last of `Head`, and whose children are the nodes of the rest.
template <auto Kind, class Head, class... Rest>
using node = custom<read_node<Kind, 0, Head, Rest...>>;

/// The same, but the preceding node becomes its first child.
template <auto Kind, class Head, class... Rest>
using suffix = custom<read_node<Kind, 1, Head, Rest...>>;

template <auto Kind, auto GetPrecedence, class First, class Operator, class Operand>
bool read_infix(Input& in, ParserState& state) {
  auto& builder = static_cast<TreeBuilder<decltype(Kind)>&>(state);
  const std::size_t first = builder.get_stack_size();
  if (!matches<First, star<node<Kind, Operator>, Operand>>(in, state)) return false;
  builder.apply_precedence(first, GetPrecedence);
  return true;
}

/// `First`, then pairs of `Operator` and `Operand`, as a tree of `Kind` nodes.
template <auto Kind, auto GetPrecedence, class First, class Operator, class Operand>
using infix = custom<read_infix<Kind, GetPrecedence, First, Operator, Operand>>;

template <class Rule, const char* Expected>
bool read_required(Input& in, ParserState& state) {
  if (!matches<Rule>(in, state)) state.fail_expected(Expected, in.current());
  return true;
}

/// Throws InputError with "expected `Expected`" unless `Rule` matches.
template <class Rule, const char* Expected>
using required = custom<read_required<Rule, Expected>>;

template <char Character>
inline constexpr char kQuoted[] = {'\'', Character, '\'', 0};

template <class Rule>
bool read_nested(Input& in, ParserState& state) {
  state.enter_nesting();
  const bool matched = matches<Rule>(in, state);
  state.leave_nesting();
  return matched;
}

/// Every recursion of a grammar passes through one of these.
template <class Rule>
using nested = custom<read_nested<Rule>>;

/// Throws InputError at the first syntax error. `File` must reduce the input to one node.
template <class Kind, class File>
Tree<Kind> parse_tree(const TextFile& file, ParserState::ExplainError explain_error = nullptr) {
  Tree<Kind> tree{{file}};
  TreeBuilder<Kind> builder(tree, explain_error);
  Input in(file.get_text().data(), file.get_text().size(), "");
  matches<File>(in, builder);
  return tree;
}

}  // namespace pulsesim::syntax::rules
