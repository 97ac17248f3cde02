// Builds a syntax tree while a grammar matches. Finished nodes wait on a stack for their parent.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "sim/support/syntax/syntax_tree.h"

namespace pulsesim::syntax {

/// The part of a parser's state that is the same for every language.
class ParserState {
 public:
  /// Returns the language's own reason why `rest`, the unread text, cannot be parsed, or "".
  using ExplainError = std::string (*)(std::string_view rest);

  explicit ParserState(const Source& source, ExplainError explain_error = nullptr);

  /// The last token that was read.
  [[nodiscard]] std::string_view get_token() const { return token_; }
  void set_token(std::string_view token) { token_ = token; }

  /// Bound the parser's recursion at kMaxNestingDepth.
  void enter_nesting();
  void leave_nesting() { --nesting_depth_; }

  /// Reports that `expected`, such as "a value" or "')'", is missing at `position`.
  [[noreturn]] void fail_expected(std::string_view expected, const char* position) const;
  [[noreturn]] void fail(std::string_view token, std::string_view message) const {
    source_.fail(token, message);
  }

 protected:
  [[noreturn]] void fail_too_deep(std::string_view token) const;

 private:
  const Source& source_;
  ExplainError explain_error_;
  std::string_view token_;
  int nesting_depth_ = 0;
};

template <class Kind>
class TreeBuilder : public ParserState {
 public:
  explicit TreeBuilder(Tree<Kind>& tree, ExplainError explain_error = nullptr)
      : ParserState(tree, explain_error), tree_(tree) {}

  [[nodiscard]] std::size_t get_stack_size() const { return stack_.size(); }

  /// Replaces the nodes from stack index `first` up with their parent.
  void reduce(Kind kind, std::string_view token, std::size_t first) {
    Node<Kind>& parent = tree_.nodes.emplace_back(Node<Kind>{token, nullptr, nullptr, kind});
    link_children(parent, std::span(stack_).subspan(first));
    stack_.resize(first);
    stack_.push_back(&parent);
  }

  /// Replaces operands that alternate with left-associative operators, from stack index `first` up,
  /// with one tree. `get_precedence` maps an operator's token to 1 or more; higher binds tighter.
  void apply_precedence(std::size_t first, int (*get_precedence)(std::string_view token)) {
    // From `first` to `top`, the operators that lack a right operand have increasing precedence.
    std::size_t top = first;
    for (std::size_t next = first + 1;; next += 2) {
      const bool at_end = next == stack_.size();
      const int precedence = at_end ? 0 : get_precedence(stack_[next]->token);
      while (top > first && get_precedence(stack_[top - 1]->token) >= precedence) {
        Node<Kind>* const operands[] = {stack_[top - 2], stack_[top]};
        link_children(*stack_[top - 1], operands);
        stack_[top - 2] = stack_[top - 1];
        top -= 2;
      }
      if (at_end) break;
      stack_[++top] = stack_[next];
      stack_[++top] = stack_[next + 1];
    }
    stack_.resize(first + 1);
  }

 private:
  void link_children(Node<Kind>& parent, std::span<Node<Kind>* const> children) const {
    Node<Kind>** link = &parent.first;
    for (Node<Kind>* const child : children) {
      *link = child;
      link = &child->next;
      parent.depth = std::max<int>(parent.depth, child->depth + 1);
    }
    if (parent.depth > kMaxNestingDepth) fail_too_deep(parent.token);
  }

  Tree<Kind>& tree_;
  std::vector<Node<Kind>*> stack_;
};

}  // namespace pulsesim::syntax
