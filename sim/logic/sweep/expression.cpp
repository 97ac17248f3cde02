#include "sim/logic/sweep/expression.h"

#include <muParser.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <numbers>

#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::sweep {

std::vector<double> evaluate_expression(const std::string& expression, const Stimulus& stimulus) {
  const auto make_error = [&](const std::string& cause) {
    return InputError("in expression " + quote_string(expression) + ": " + cause);
  };
  try {
    mu::Parser parser;
    parser.DefineFun("floor", +[](double x) { return std::floor(x); });
    parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
    parser.DefineFun("pow", +[](double x, double y) { return std::pow(x, y); });
    parser.SetExpr(boost::replace_all_copy(expression, "**", "^"));

    std::vector<std::string> names{"pi"};
    std::vector<double> variables{std::numbers::pi};
    for (const InputStimulus& input : stimulus.inputs) {
      names.push_back(input.kind == InputKind::kRandom ? "" : input.port);
      variables.push_back(0);
    }
    for (const auto& [name, address] : mu::varmap_type(parser.GetUsedVar())) {
      const auto found = std::ranges::find_last(names, name).begin();
      if (found == names.end()) {
        throw make_error(quote_string(name) + " is not an input with a density or a value" +
                         format_suggestion(name, names));
      }
      parser.DefineVar(name, &variables[found - names.begin()]);
    }

    std::vector<double> values;
    for (std::size_t point = 0; point < stimulus.point_count; ++point) {
      for (std::size_t input = 0; input < stimulus.inputs.size(); ++input) {
        variables[input + 1] = static_cast<double>(stimulus.get_level(point, input));
      }
      values.push_back(parser.Eval());
    }
    if (parser.GetNumResults() != 1) throw make_error("a comma is outside a function's arguments");
    if (std::ranges::none_of(values, [](double value) { return std::isfinite(value); })) {
      throw make_error("the value is not finite at any point");
    }
    return values;
  } catch (const mu::Parser::exception_type& error) {
    throw make_error(escape_control_characters(error.GetMsg()));
  }
}

}  // namespace pulsesim::sweep
