#include "sim/support/plot/plot.h"

#include <gmock/gmock.h>

#include <cmath>

#include "sim/support/plot/scale.h"

namespace pulsesim::plot {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Plot, AxesEndAtRoundNumbersAroundTheData) {
  const Scale linear({}, {0.03, 0.97, NAN});
  EXPECT_DOUBLE_EQ(linear.fraction(0), 0);
  EXPECT_DOUBLE_EQ(linear.fraction(1), 1);
  const Scale log({"", true}, {0, 3, 700});
  EXPECT_NEAR(log.fraction(10), 1.0 / 3, 1e-12);
  EXPECT_EQ(log.ticks().back().label, "1,000");
}

TEST(Plot, UsersTextStaysText) {
  const std::string text = "<b>&\x01\xff";
  const std::string svg = render_svg({{text, {text}, {text}, {{text, Style::kLine, {{0, 1}}}}}});
  EXPECT_THAT(svg, HasSubstr("&lt;b&gt;&amp;"));
  EXPECT_THAT(svg, Not(HasSubstr("<b>")));
  EXPECT_EQ(svg.find_first_of("\x01\xff"), svg.npos);
}

TEST(Plot, DrawsNoPointThatHasNoPlace) {
  const Series odd{"", Style::kLineAndPoints, {{1, NAN}, {INFINITY, 1}, {0, 0}, {5, 5, 9}}};
  const std::string svg = render_svg({{"", {"", true}, {"", true}, {odd}}, {""}});
  EXPECT_THAT(svg, Not(testing::ContainsRegex("nan|inf")));
  EXPECT_THAT(svg, testing::EndsWith("</svg>\n"));
}

}  // namespace
}  // namespace pulsesim::plot
