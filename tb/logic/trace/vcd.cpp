#include "tb/logic/trace/vcd.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace pulsesim::test {
namespace {

std::vector<std::string> words_until_end(std::istream& in) {
  std::vector<std::string> words;
  for (std::string word; in >> word && word != "$end";) words.push_back(word);
  return words;
}

History::const_iterator first_after(const History& history, std::uint64_t time) {
  return std::ranges::partition_point(history,
                                      [=](const auto& change) { return change.first <= time; });
}

}  // namespace

Vcd::Vcd(const std::string& text) {
  if (text.empty() || text.back() != '\n') throw std::runtime_error("the dump is cut short");
  std::istringstream in(text);
  std::map<std::string, std::vector<History*>> by_code;
  std::vector<std::string> scopes{""};
  std::string word;
  while (in >> word && word != "$enddefinitions") {
    const std::vector<std::string> words = words_until_end(in);
    if (word == "$timescale") timescale = words.at(0);
    if (word == "$scope") scopes.push_back(scopes.back() + words.at(1) + '.');
    if (word == "$upscope") scopes.pop_back();
    if (word != "$var") continue;
    const std::string path = scopes.back() + words.at(3);
    if (!ranges.emplace(path, words.size() > 4 ? words[4] : "").second) {
      throw std::runtime_error(path + " is declared twice");
    }
    by_code[words.at(2)].push_back(&signals[path]);
  }
  for (bool timed = false; in >> word;) {
    if (word[0] == '$') continue;
    if (word[0] == '#') {
      const std::uint64_t time = std::stoull(word.substr(1));
      if (timed && time <= end) throw std::runtime_error("time stands still at " + word);
      end = time;
      if (!std::exchange(timed, true)) start = time;
      continue;
    }
    std::string code = word.substr(1);
    const std::string bits = word[0] == 'b' ? code : word.substr(0, 1);
    if (word[0] == 'b') in >> code;
    const std::string lowest = bits.substr(bits.size() > 64 ? bits.size() - 64 : 0);
    const std::uint64_t value = std::stoull(lowest, nullptr, 2);
    for (History* const history : by_code.at(code)) {
      if (history->empty() || history->back().second != value) history->emplace_back(end, value);
    }
  }
}

std::uint64_t Vcd::at(const std::string& path, std::uint64_t time) const {
  const History& history = signals.at(path);
  return history.at(first_after(history, time) - history.begin() - 1).second;
}

History Vcd::between(const std::string& path, std::uint64_t from, std::uint64_t to) const {
  const History& history = signals.at(path);
  History slice{{0, at(path, from)}};
  for (auto change = first_after(history, from); change != first_after(history, to - 1); ++change) {
    slice.emplace_back(change->first - from, change->second);
  }
  return slice;
}

}  // namespace pulsesim::test
