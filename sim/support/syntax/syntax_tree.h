// The syntax tree of a source file. Each language supplies `Kind`, the enumeration of its nodes.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "sim/support/text_file.h"

namespace pulsesim::syntax {

/// The limit on a tree's depth, and so on the recursion of its parser and of each pass over it.
constexpr int kMaxNestingDepth = 1000;

template <class Kind>
struct Node {
  /// The name, number, keyword or operator, as a view of the file's text. Diagnostics point at it.
  std::string_view token;
  Node* first = nullptr;  ///< the first child
  Node* next = nullptr;   ///< the next sibling
  Kind kind{};
  std::uint16_t depth = 1;

  /// Null if there are fewer children.
  [[nodiscard]] const Node* get_child(int index) const {
    const Node* node = first;
    while (node != nullptr && index-- > 0) node = node->next;
    return node;
  }

  [[nodiscard]] std::vector<const Node*> get_children() const {
    std::vector<const Node*> children;
    for (const Node* node = first; node != nullptr; node = node->next) children.push_back(node);
    return children;
  }
};

/// Diagnostics for tokens, which are views of the file's text. The file must outlive it.
struct Source {
  const TextFile& file;

  [[nodiscard]] std::size_t get_offset(std::string_view token) const {
    return token.data() - file.get_text().data();
  }
  [[nodiscard]] std::string describe(std::string_view token, std::string_view message) const {
    return file.format_diagnostic(get_offset(token), message);
  }
  [[noreturn]] void fail(std::string_view token, std::string_view message) const {
    throw InputError(describe(token, message));
  }
};

template <class Kind>
struct Tree : Source {
  std::deque<Node<Kind>> nodes{};  ///< children before their parents

  [[nodiscard]] const Node<Kind>& get_root() const { return nodes.back(); }
};

}  // namespace pulsesim::syntax
