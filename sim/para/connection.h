// Assembles a `set` and its `connect` into one instruction.
#pragma once

#include "sim/para/declarations.h"

namespace pulsesim::para {

/// Every method throws InputError, with a caret.
class ConnectionAssembler {
 public:
  ConnectionAssembler(const Program& program, Declarations& declarations)
      : program_(program), declarations_(declarations) {}

  /// `set` may be null.
  [[nodiscard]] Instruction assemble(const Node* set, const Node& connect);

 private:
  /// The number of words in a stream, at most; nothing if it is endless.
  using StreamLength = std::optional<std::uint64_t>;

  // connection.cpp
  [[noreturn]] void fail(const Node& node, std::string_view message) const {
    program_.source.fail(node.token, message);
  }
  void apply_setting(const Node& item);
  void bind_gateway(Gateway& gateway, const Node& access, const Variable& variable);
  void claim_register(const Node& node, std::optional<int>& claimed, std::string_view use) const;
  /// The task that a name in a path refers to. It records the operation that the name selects.
  std::optional<int> resolve_task(const Node& node, std::string_view name);
  std::uint8_t resolve_source(const Node& node);
  std::size_t resolve_destination(const Node& node);

  // dataflow.cpp
  void check_ports() const;
  /// `ancestors` has a bit for each task that is being evaluated, to stop at a loop.
  [[nodiscard]] StreamLength compute_length(int source, unsigned ancestors = 0) const;
  [[nodiscard]] bool depends_on(int source, int gateway, unsigned ancestors = 0) const;
  void infer_counts();
  void check_hazards() const;

  const Program& program_;
  Declarations& declarations_;
  Instruction instruction_;
  std::array<const Node*, kTaskCount> settings_{};  ///< by task: its item in `set`
  std::array<std::size_t, kGatewayCount> variable_indices_{};
  std::array<std::optional<int>, 3> operations_;
  std::optional<int> index_register_, read_register_, write_register_;
  std::size_t constant_count_ = 0;
};

}  // namespace pulsesim::para
