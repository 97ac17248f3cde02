// The interface of an associative memory, and the methods that implement it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/neuron/run/simulate.h"

namespace pulsesim::learning {

/// Bits of 0 and 1 or, for RecallMethod::kRbf, any numbers.
using Word = std::vector<double>;

enum class RecallMethod { kHebbian, kDelta, kHidr, kQlin, kHamming, kRbf };

/// Whether the memory's output is a word that is fed back until it is stable. The other methods
/// select one stored word.
[[nodiscard]] constexpr bool is_recurrent(RecallMethod method) {
  return method != RecallMethod::kHamming && method != RecallMethod::kRbf;
}

struct MemorySettings {
  RecallMethod method = RecallMethod::kHebbian;
  bool has_diagonal = false;  ///< Hopfield: keep each unit's weight to itself
  bool is_exact = false;      ///< exact arithmetic in place of the RTL

  /// Selecting memories answer "don't know" further than this from every memory: in bits for binary
  /// words, or else in the data's units.
  std::optional<double> radius{};

  std::optional<std::uint64_t> sample_count{};  ///< default: the method's own
  std::string engine = neuron::kDefaultEngine;
  std::uint64_t seed = 0;
};

/// What one pass through a memory gives for one probe.
struct MemoryResponse {
  Word word{};                          ///< of a recurrent memory
  std::optional<std::size_t> winner{};  ///< of a selecting one; nothing is "don't know"
};

class Memory {
 public:
  virtual ~Memory() = default;

  [[nodiscard]] virtual std::vector<MemoryResponse> respond(std::span<const Word> probes) = 0;

  [[nodiscard]] std::size_t get_chip_count() const { return network_.neurons.size(); }

  /// The engine that last ran; its name is empty if none did.
  [[nodiscard]] const neuron::EngineStatus& get_engine_status() const { return engine_status_; }

 protected:
  Memory(MemorySettings settings, std::uint64_t default_sample_count)
      : settings_(std::move(settings)),
        sample_count_(settings_.sample_count.value_or(default_sample_count)) {}

  /// Runs network_ on the RTL, and returns for each probe the pulse count of each output.
  [[nodiscard]] std::vector<neuron::Counts> count_output_pulses(std::span<const Word> probes,
                                                                std::uint64_t sample_count);

  MemorySettings settings_;
  std::uint64_t sample_count_;
  neuron::Network network_;

 private:
  neuron::EngineStatus engine_status_;
};

/// `memories` is not empty, and its words have one length. `probes` are the words that it will be
/// asked about, which set the range of an RBF memory's inputs.
[[nodiscard]] std::unique_ptr<Memory> make_memory(std::span<const Word> memories,
                                                  std::span<const Word> probes,
                                                  const MemorySettings& settings);

[[nodiscard]] neuron::Patterns encode_words(std::span<const Word> words,
                                            std::span<const neuron::Input> inputs);

[[nodiscard]] bool is_binary(std::span<const Word> words);

/// A "plus" network with an input for each bit, and no neurons.
[[nodiscard]] neuron::Network make_word_network(std::size_t bit_count);

}  // namespace pulsesim::learning
