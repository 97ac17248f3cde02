#include "sim/logic/lanes/stage_partition.h"

#include <algorithm>
#include <array>
#include <map>

#include "sim/logic/lanes/technology_mapping.h"

namespace pulsesim::lanes {
namespace {

/// What a value varies with.
using Scope = std::uint8_t;
constexpr Scope kWithTime = 1, kWithInstance = 2, kWithPattern = 4;

enum StageIndex { kPrepareStage, kSharedStage, kInstanceStage, kPatternStage };

StageIndex get_stage(Scope scope) {
  if ((scope & kWithPattern) != 0) return kPatternStage;
  if ((scope & kWithInstance) == 0) return kSharedStage;
  return (scope & kWithTime) != 0 ? kInstanceStage : kPrepareStage;
}

std::vector<Scope> find_scopes(const Graph& graph, const UnrolledPeriod& period) {
  std::vector<Scope> scopes(graph.size());
  const auto declare = [&](const Lits& variables, Scope scope) {
    for (const Lit variable : variables) scopes[get_node(variable)] = scope;
  };
  declare(get_current_lits(period.state), kWithTime);
  declare(period.config, kWithInstance);
  declare(period.levels, kWithPattern);
  declare(period.masks, kWithPattern);
  for (const Lits& pins : period.streams) declare(pins, kWithPattern);
  for (bool widened = true; widened;) {
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (!graph[node].is_gate()) continue;
      scopes[node] = scopes[get_node(graph[node].a)] | scopes[get_node(graph[node].b)];
    }
    widened = false;
    for (const Register& r : period.state) {
      Scope& scope = scopes[get_node(r.current)];
      widened = widened || (scopes[get_node(r.next)] & ~scope) != 0;
      scope |= scopes[get_node(r.next)];
    }
  }
  return scopes;
}

/// Turns (late ^ early) ^ early into late ^ (early ^ early), which moves a gate to an earlier
/// stage.
void reassociate_xors(Graph& graph, UnrolledPeriod& period) {
  const std::vector<Scope> scopes = find_scopes(graph, period);
  const std::vector<bool> live = graph.compute_fanin_cone(period.get_roots());
  const auto split_operands = [&](std::size_t node) -> std::optional<std::pair<Lit, Lit>> {
    const Graph::Node gate = graph[node];
    const auto is_late = [&](Lit lit) { return (scopes[get_node(lit)] & kWithPattern) != 0; };
    if (gate.kind != Graph::Kind::kXor || is_late(gate.a) == is_late(gate.b)) return std::nullopt;
    return is_late(gate.a) ? std::pair(gate.a, gate.b) : std::pair(gate.b, gate.a);
  };
  Rewrite regrouped(graph);
  for (std::size_t node = 0; node < live.size(); ++node) {
    const auto outer = live[node] ? split_operands(node) : std::nullopt;
    const auto inner = outer ? split_operands(get_node(outer->first)) : std::nullopt;
    if (!inner) continue;
    const Lit early = regrouped(graph.make_xor(inner->second, outer->second));
    regrouped.bind(make_lit(node), graph.make_xor(regrouped(inner->first), early));
  }
  period.apply(regrouped);
}

class StagePartitioner {
 public:
  StagePartitioner(const Graph& graph, const UnrolledPeriod& period, StagedDesign& design)
      : graph_(graph),
        scopes_(find_scopes(graph, period)),
        stages_{&design.prepare, &design.shared, &design.instance, &design.pattern} {
    assign_addresses(period.config, kConfig);
    assign_addresses(period.masks, kMasks);
    assign_addresses(period.levels, kLevels);
    for (std::uint32_t point = 0; point < design.sample_points.size(); ++point) {
      const std::uint32_t clock = design.sample_points[point];
      for (BufferId buffer = kSources; const Lit pin : period.streams[clock]) {
        addresses_[get_node(pin)] = {buffer++, point};
      }
      blocks_[kPatternStage].add_output({kOutputs, point}, period.outputs[clock]);
    }
    for (const Register& r : period.state) {
      constexpr std::array kStateBuffers{kConfig, kSharedState, kInstanceState, kPatternState};
      const StageIndex stage = get_stage(scopes_[get_node(r.current)]);
      std::string& reset_state = stages_[stage]->reset_state;
      const WordAddress address{kStateBuffers[stage],
                                static_cast<std::uint32_t>(reset_state.size())};
      reset_state += r.reset_value.value_or(false) ? '1' : '0';
      blocks_[stage].add_output(address, r.next);
      addresses_[get_node(r.current)] = address;
    }
  }

  /// A stage adds exports to earlier ones, so the last goes first.
  void partition() {
    for (const StageIndex stage : {kPatternStage, kInstanceStage, kSharedStage, kPrepareStage}) {
      std::vector<bool> is_visited(graph_.size());
      for (const LogicBlock::Port& output : blocks_[stage].outputs) {
        find_inputs(stage, get_node(output.lit), is_visited);
      }
      stages_[stage]->program = map_to_binary(graph_, blocks_[stage]);
    }
  }

 private:
  void assign_addresses(const Lits& variables, BufferId buffer) {
    for (std::uint32_t index = 0; const Lit lit : variables)
      addresses_[get_node(lit)] = {buffer, index++};
  }

  void find_inputs(StageIndex stage, std::size_t node, std::vector<bool>& is_visited) {
    if (node == get_node(kFalse) || is_visited[node]) return;
    is_visited[node] = true;
    if (get_stage(scopes_[node]) != stage) {
      blocks_[stage].inputs.emplace_back(export_node(node), make_lit(node));
    } else if (graph_[node].is_gate()) {
      find_inputs(stage, get_node(graph_[node].a), is_visited);
      find_inputs(stage, get_node(graph_[node].b), is_visited);
    } else {
      blocks_[stage].inputs.emplace_back(addresses_.at(node), make_lit(node));
    }
  }

  WordAddress export_node(std::size_t node) {
    constexpr std::array kExportBuffers{kConstants, kSharedExports, kInstanceExports};
    const StageIndex stage = get_stage(scopes_[node]);
    const auto [entry, is_new] = exports_.try_emplace(node);
    if (is_new) {
      entry->second = {kExportBuffers[stage], stages_[stage]->export_count++};
      blocks_[stage].add_output(entry->second, make_lit(node));
    }
    return entry->second;
  }

  const Graph& graph_;
  std::vector<Scope> scopes_;
  std::array<Stage*, 4> stages_;
  std::array<LogicBlock, 4> blocks_;
  std::map<std::size_t, WordAddress> addresses_, exports_;  // by node
};

}  // namespace

void partition_stages(Graph& graph, UnrolledPeriod period, StagedDesign& design) {
  reassociate_xors(graph, period);
  StagePartitioner(graph, period, design).partition();
}

Stage make_load_stage(const Graph& graph, const Circuit& circuit) {
  LogicBlock block;
  for (std::uint32_t index = 0; const Lit pin : circuit.port)
    block.inputs.push_back({{kPort, index++}, pin});
  for (std::uint32_t index = 0; const Register& r : circuit.config_registers) {
    block.inputs.push_back({{kConfig, index}, r.current});
    block.add_output({kConfig, index++}, r.next);
  }
  return {map_to_binary(graph, block), 0, std::string(block.outputs.size(), '0')};
}

}  // namespace pulsesim::lanes
