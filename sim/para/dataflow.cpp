// Analyses of one instruction's data-flow graph. They reject every instruction whose result would
// depend on timing.
#include <fmt/core.h>

#include <algorithm>

#include "sim/para/connection.h"

namespace pulsesim::para {

void ConnectionAssembler::check_ports() const {
  const auto& routes = instruction_.routes;
  for (int task = 0; task < kRegisters; ++task) {
    const Route* const output = std::ranges::find(routes, task, &Route::source);
    const Route* input = nullptr;
    bool lacks_input = false;
    for (std::size_t destination = 0; destination < routes.size(); ++destination) {
      if (kDestinationTasks[destination] != task) continue;
      if (routes[destination].source == kNoSource) {
        lacks_input = true;
      } else {
        input = &routes[destination];
      }
    }
    const bool has_output = output != routes.end();
    if (input == nullptr && !has_output) {
      if (settings_[task] != nullptr) fail(*settings_[task], "this task is set but not connected");
      continue;
    }
    const std::string_view token = has_output ? output->source_token : input->destination_token;
    if (task >= kGatewayCount) {
      if (lacks_input) program_.source.fail(token, "an input of this task is not connected");
      if (!has_output) program_.source.fail(token, "the result of this task is not connected");
    } else if (input != nullptr && has_output) {
      program_.source.fail(token, "a gateway either reads or writes in an instruction");
    } else if (input != nullptr && instruction_.gateways[task].reloads) {
      program_.source.fail(token, "a gateway that writes cannot have the flag r");
    }
  }
}

ConnectionAssembler::StreamLength ConnectionAssembler::compute_length(int source,
                                                                      unsigned ancestors) const {
  if (source >= kRegisters) return std::nullopt;
  if (source == kInput) return instruction_.input_count;
  if (source < kGatewayCount) {
    const Gateway& gateway = instruction_.gateways[source];
    return gateway.reloads ? StreamLength() : std::uint64_t{gateway.counts[0]} * gateway.counts[1];
  }
  if ((ancestors >> source & 1) != 0) return 0;
  StreamLength length;
  for (std::size_t destination = 0; destination < kDestinationTasks.size(); ++destination) {
    if (kDestinationTasks[destination] != source) continue;
    const StreamLength operand_length =
        compute_length(instruction_.routes[destination].source, ancestors | 1U << source);
    if (!length || (operand_length && operand_length < length)) length = operand_length;
  }
  if (length && source == kAccumulator) *length /= instruction_.accumulator_count;
  return length;
}

bool ConnectionAssembler::depends_on(int source, int gateway, unsigned ancestors) const {
  if (source <= kInput || source >= kRegisters || (ancestors >> source & 1) != 0) {
    return source == gateway;
  }
  for (std::size_t destination = 0; destination < kDestinationTasks.size(); ++destination) {
    if (kDestinationTasks[destination] == source &&
        depends_on(instruction_.routes[destination].source, gateway, ancestors | 1U << source)) {
      return true;
    }
  }
  return false;
}

void ConnectionAssembler::infer_counts() {
  auto& routes = instruction_.routes;
  // Without a setting, the input supplies as many words as a gateway that it feeds directly.
  if (const Route* const route = std::ranges::find(routes, kInput, &Route::source);
      route != routes.end() && settings_[kInput] == nullptr) {
    const std::size_t destination = route - routes.begin();
    const std::uint64_t count = destination < kGatewayCount ? *compute_length(destination) : 1;
    if (count > kMaxCount) {
      program_.source.fail(route->source_token, "an instruction reads 65,535 inputs at most");
    }
    instruction_.input_count = count;
  }
  for (std::size_t destination = 0; destination < routes.size(); ++destination) {
    Route& route = routes[destination];
    const StreamLength length = compute_length(route.source);
    route.is_finite = length.has_value();
    if (route.source == kNoSource || kDestinationTasks[destination] != kComparator) continue;
    const std::uint64_t max_length =
        (program_.format.get_max_word() >> program_.format.fraction) + 1;
    if (!length || *length > max_length) {
      program_.source.fail(route.destination_token,
                           fmt::format("cmp needs a stream of at most {} words, so that each index "
                                       "fits a word",
                                       max_length));
    }
  }
}

void ConnectionAssembler::check_hazards() const {
  for (int writer = 0; writer < kGatewayCount; ++writer) {
    const Route& route = instruction_.routes[writer];
    if (route.source == kNoSource) continue;
    const Gateway& gateway = instruction_.gateways[writer];
    const bool repeats_address = (gateway.counts[0] > 1 && gateway.strides[0] == 0) ||
                                 (gateway.counts[1] > 1 && gateway.strides[1] == 0);
    for (int other = 0; other < kGatewayCount; ++other) {
      if (other == writer || !instruction_.gateways[other].is_enabled ||
          variable_indices_[other] != variable_indices_[writer]) {
        continue;
      }
      if (repeats_address || instruction_.gateways[other] != gateway ||
          !depends_on(route.source, other)) {
        program_.source.fail(
            route.destination_token,
            fmt::format("{} also uses {}; to update a variable in place, read and write each "
                        "element once, in the same order, and compute it from the value read",
                        kTaskNames[other], program_.variables[variable_indices_[writer]].name));
      }
    }
  }
}

}  // namespace pulsesim::para
