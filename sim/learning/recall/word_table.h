// Words from a CSV file: one in each row.
#pragma once

#include <string>

#include "sim/learning/recall/memory.h"

namespace pulsesim::learning {

constexpr std::size_t kMaxWordLength = 1024;
constexpr std::size_t kMaxMemories = 4096;
constexpr std::size_t kMaxWords = 100'000;

struct WordTable {
  std::vector<std::string> column_names;
  bool has_header = true;
  std::vector<Word> words;
};

/// Takes every column that has a name and a number; an index or a column of text is left out.
/// With `requires_bits`, any value but 0 and 1 is an InputError.
[[nodiscard]] WordTable read_word_table(const std::string& path, bool requires_bits);

/// Takes the columns of `memories`: by name, or by position if either file has no header.
[[nodiscard]] std::vector<Word> read_probes(const std::string& path, const WordTable& memories,
                                            bool requires_bits);

}  // namespace pulsesim::learning
