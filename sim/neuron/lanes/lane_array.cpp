#include "sim/neuron/lanes/lane_array.h"

#include <algorithm>
#include <deque>

#include "sim/neuron/lanes/array_code.h"
#include "sim/neuron/lanes/open_loop_stream.h"

namespace pulsesim::neuron {
namespace {

constexpr std::size_t kPeriodFrames = ChipArray::kGroupFrames;

/// Padding repeats the first chip, so that it does not make a setting differ between lanes.
std::vector<const ChipInstance*> pad_to_word(std::span<const ChipInstance> instances,
                                             std::size_t lane_count) {
  std::vector<const ChipInstance*> padded(lane_count, instances.data());
  for (std::size_t lane = 0; lane < instances.size(); ++lane) padded[lane] = &instances[lane];
  return padded;
}

/// As many of the array's chips as one word holds.
class ArrayWord {
 public:
  ArrayWord(const lanes::StagedDesign& design, lanes::InstructionSet set,
            std::span<const ChipInstance> instances, std::span<const std::uint32_t> prbs_states,
            std::size_t first_chip)
      : first_limb_(first_chip / 64),
        loader_(pad_to_word(instances, get_lane_count(set)), set),
        code_(generate_array_code(instances.front().chip, loader_, set)),
        state_(get_lane_count(set), design.shared.get_state_size() +
                                        design.instance.get_state_size() +
                                        design.pattern.get_state_size()),
        shared_exports_(get_lane_count(set), design.shared.export_count),
        instance_exports_(get_lane_count(set), design.instance.export_count),
        sources_(get_lane_count(set), kFanIn * kPeriodFrames),
        outputs_(get_lane_count(set), kPeriodFrames) {
    const std::size_t instance_word = reset_stage_state(design.shared, state_);
    const std::size_t pattern_word = reset_stage_state(design.instance, state_, instance_word);
    reset_stage_state(design.pattern, state_, pattern_word);
    state_.write_numbers(0, design.lfsr_matrix.size(), {prbs_states.begin(), prbs_states.end()});
    buffers_[lanes::kConstants] = const_cast<lanes::Limb*>(loader_.get_constants()[0]);
    buffers_[lanes::kSharedState] = state_[0];
    buffers_[lanes::kInstanceState] = state_[instance_word];
    buffers_[lanes::kPatternState] = state_[pattern_word];
    buffers_[lanes::kSharedExports] = shared_exports_[0];
    buffers_[lanes::kInstanceExports] = instance_exports_[0];
    buffers_[lanes::kOutputs] = outputs_[0];
    for (std::size_t pin = 0; pin < kFanIn; ++pin)
      buffers_[lanes::kSources + pin] = sources_[pin * kPeriodFrames];
  }

  void run_frames(const std::vector<ChipArray::InPlanes>& in, std::vector<ChipArray::Plane>& out) {
    for (std::size_t first = 0; first < out.size(); first += kPeriodFrames) {
      for (std::size_t f = 0; f < kPeriodFrames && (first == 0 || in.size() > 1); ++f) {
        for (std::size_t pin = 0; pin < kFanIn; ++pin) {
          sources_.copy(pin * kPeriodFrames + f,
                        &in[in.size() > 1 ? first + f : 0][pin][first_limb_]);
        }
      }
      run_period();
      for (std::size_t f = 0; f < kPeriodFrames; ++f)
        std::copy_n(outputs_[f], outputs_.get_limb_count(), &out[first + f][first_limb_]);
    }
  }

  /// The stages treat the weights as constants, so they run all the frames with the new ones. The
  /// moves end a period early, so by then only the window's total differs, which no host reads.
  void move_weights(const std::vector<ChipArray::Move>& moves, std::size_t frame_count) {
    lanes::StageBuffers buffers{};
    buffers[lanes::kConfig] = loader_.get_config()[0];
    buffers[ArrayCode::kEvenPort] = const_cast<lanes::Limb*>(loader_.get_holding_port(0)[0]);
    buffers[ArrayCode::kOddPort] = const_cast<lanes::Limb*>(loader_.get_holding_port(1)[0]);
    for (std::size_t weight = 0; weight < kWeightCount; ++weight) {
      std::size_t move_count = moves.size();
      while (move_count > 0 && is_held(moves[move_count - 1], weight)) --move_count;
      if (move_count == 0) continue;
      buffers[ArrayCode::kMoves] = const_cast<lanes::Limb*>(&moves[0].up[0][first_limb_]);
      code_.step_weight[weight].run(buffers, move_count);
    }
    loader_.update_constants();
    sources_.fill(0, false, sources_.size());
    for (std::size_t first = 0; first < frame_count; first += kPeriodFrames) run_period();
  }

 private:
  bool is_held(const ChipArray::Move& move, std::size_t weight) const {
    lanes::Limb moving = 0;
    for (std::size_t limb = first_limb_; limb < first_limb_ + state_.get_limb_count(); ++limb) {
      moving |= move.up[weight][limb] | move.down[weight][limb];
    }
    return moving == 0;
  }

  void run_period() {
    code_.open_loop.run(buffers_);
    (code_.guard && instance_exports_.is_zero(*code_.guard) ? code_.fast_pattern : code_.pattern)
        .run(buffers_);
  }

  std::size_t first_limb_;  // of its chips in a plane
  ConfigLoader loader_;
  ArrayCode code_;
  lanes::Words state_, shared_exports_, instance_exports_, sources_, outputs_;
  lanes::StageBuffers buffers_{};
};

class LaneArray final : public ChipArray {
 public:
  LaneArray(std::span<const ChipInstance> instances, std::span<const std::uint32_t> prbs_states) {
    const lanes::InstructionSet set = lanes::select_instruction_set();
    const ChipKind chip = instances.front().chip;
    const lanes::StagedDesign& design = get_chip_design(chip, set);
    if (design.counted_outputs.size() != kPeriodFrames ||
        design.sample_points.size() != kPeriodFrames) {
      throw lanes::UnsupportedDesignError("the chip does not read its inputs once in each frame");
    }
    if (std::ranges::any_of(instances,
                            [&](const ChipInstance& instance) { return instance.chip != chip; })) {
      throw lanes::UnsupportedDesignError("the array has more than one kind of chip");
    }
    for (std::size_t first = 0; first < instances.size(); first += get_lane_count(set)) {
      const std::size_t count = std::min(get_lane_count(set), instances.size() - first);
      words_.emplace_back(design, set, instances.subspan(first, count),
                          prbs_states.subspan(first, count), first);
    }
  }

  void run(const std::vector<InPlanes>& in, std::vector<Plane>& out) override {
    for (ArrayWord& word : words_) word.run_frames(in, out);
  }

  void move(const std::vector<Move>& moves, std::size_t frame_count) override {
    for (ArrayWord& word : words_) word.move_weights(moves, frame_count);
  }

 private:
  std::deque<ArrayWord> words_;  // they hold pointers into themselves, so they must not move
};

}  // namespace

std::unique_ptr<ChipArray> make_lane_array(const std::vector<ChipInstance>& instances,
                                           const std::vector<std::uint32_t>& prbs_states) {
  return std::make_unique<LaneArray>(instances, prbs_states);
}

}  // namespace pulsesim::neuron
