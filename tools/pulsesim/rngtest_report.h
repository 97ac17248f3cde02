// Formats the results of pulsesim rngtest.
#pragma once

#include <string>

#include "sim/sequence/rng/battery.h"

namespace pulsesim::cli {

/// Of a test with many results it shows only those with the lowest p, unless `all`.
std::string format_battery_table(const rng::BatteryResult& battery, bool all);

/// With `all` it lists the correlation at every lag.
std::string format_battery_json(const rng::BatteryResult& battery, double alpha, bool all);

/// A row for each result.
std::string format_battery_csv(const rng::BatteryResult& battery);

/// An SVG file: each correlation test's worst result, lag by lag. Throws InputError if none ran.
std::string plot_battery_correlations(const rng::BatteryResult& battery);

}  // namespace pulsesim::cli
