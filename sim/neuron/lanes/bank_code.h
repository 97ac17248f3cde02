// The code and constants for a board's chips of one kind, which all tasks of a plan share.
//
// The instance stage yields its exports for a cluster of consecutive chips at a time. With time
// slices, each chip of the cluster has whole words. Without, all of a chip's lanes are alike: the
// stage runs with a chip in each lane, and an expansion gives each chip of the cluster one limb.
#pragma once

#include <vector>

#include "sim/logic/lanes/words.h"
#include "sim/neuron/lanes/plan.h"

namespace pulsesim::neuron {

struct BankCode {
  /// `bank_instances` are indices into the board, in topological order. An ordinal indexes them.
  BankCode(const JobAnalysis& analysis, const Plan& plan, std::vector<std::size_t> bank_instances);

  std::vector<std::size_t> instances;
  const lanes::StagedDesign& design;
  std::size_t cluster_size;

  std::vector<lanes::Words> constants_by_lane;  ///< for each word of chips
  lanes::Words constants;                       ///< each chip's in turn, as single limbs

  // These iterate over periods.
  lanes::Executable shared;  ///< empty if it is fused into the only specialized cluster
  std::vector<lanes::Executable> instance;  ///< one for all or, if specialized, for each cluster
  /// Sets each limb of kOutputs to the bit of kInstanceExports that its limb of kMasks selects.
  lanes::Executable expansion;

  /// These iterate over words of patterns. The fast path is first.
  using PatternCode = std::array<lanes::Executable, 2>;
  std::vector<PatternCode> pattern;  ///< one for all or, if specialized, for each chip

 private:
  void load_constants(const JobAnalysis& analysis);
  bool get_constant(std::size_t ordinal, std::size_t index) const;
  void generate_instance_code(const JobAnalysis& analysis, const Plan& plan);
  void generate_pattern_code(const JobAnalysis& analysis, const Plan& plan);
  lanes::Program specialize_cluster(std::size_t first_ordinal, const lanes::StagedDesign& generic,
                                    lanes::InstructionSet set) const;
};

/// One for each kind of chip on the board.
[[nodiscard]] std::vector<BankCode> generate_bank_code(const JobAnalysis& analysis,
                                                       const Plan& plan);

}  // namespace pulsesim::neuron
