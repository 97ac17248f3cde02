#include "sim/support/csv.h"

#include <gmock/gmock.h>

#include "sim/support/csv_writer.h"
#include "tb/harness/sandbox.h"

namespace pulsesim::test {
namespace {

using Names = std::vector<std::string>;
using Numbers = std::vector<double>;

CsvTable parse_table(const std::string& text, const Names& required_names = {}) {
  return {TextFile("t.csv", text), required_names};
}

Numbers read_column(const CsvTable& table, const std::string& name) {
  Numbers values;
  for (std::size_t row = 0; row < table.get_row_count(); ++row) {
    values.push_back(table.get_number(row, table.find_column(name).value()));
  }
  return values;
}

Numbers read_x(const std::string& text) { return read_column(parse_table(text, {"x"}), "x"); }

auto throws_input_error(const std::string& message) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(message));
}

TEST(CsvNumbers, UnambiguousSpellingsNeedNoContext) {
  for (const auto& [cell, expected] :
       std::vector<std::pair<std::string, double>>{{"\u22120.5", -0.5},
                                                   {"1e\u22123", 0.001},
                                                   {"TRUE", 1},
                                                   {"False", 0},
                                                   {"50%", 0.5},
                                                   {"0,7\u00a0%", 0.007},
                                                   {"\u00a012\u202f", 12},
                                                   {"1\u00a0234,5", 1234.5},
                                                   {"1\u202f234\u202f567", 1234567},
                                                   {"1'234.5", 1234.5},
                                                   {"1,234.5", 1234.5},
                                                   {"-1.234,5", -1234.5},
                                                   {"1,234,567", 1234567},
                                                   {"1.234.567", 1234567},
                                                   {"0,250", 0.25},
                                                   {"1,5e3", 1500}}) {
    EXPECT_EQ(read_x("id;x\na;" + cell + "\n"), Numbers{expected}) << cell;
  }
}

TEST(CsvNumbers, OtherTextIsNoNumber) {
  for (const std::string cell : {"1,23,4", "1.2.3", "12 34", "1 2345", "--1", "%", "5%%", "inf",
                                 "0x10", "1e999", "12.03.2021", "NaN", "-", "1,234 567"}) {
    EXPECT_FALSE(parse_table("id;x\na;" + cell + "\n", {"x"}).try_get_number(0, 1)) << cell;
  }
}

TEST(CsvNumbers, OtherCellsDecideWhetherAMarkGroupsDigits) {
  EXPECT_EQ(read_x("x;w\n2.400;0,5\n"), Numbers{2400});
  EXPECT_EQ(read_x("x;w\n2,400;0,5\n"), Numbers{2.4});
  EXPECT_EQ(read_x("x,w\n\"2,400\",0.5\n"), Numbers{2400});
  EXPECT_EQ(read_x("x,w\n2.400,0.5\n"), Numbers{2.4});
  EXPECT_EQ(read_x("x;w\n2.400;1\n"), Numbers{2.4});
  // The column's own cells come first, and a text column is no evidence.
  EXPECT_EQ(read_x("x;w\n2.400;0,5\n0.25;0,5\n"), (Numbers{2.4, 0.25}));
  EXPECT_EQ(read_x("x;note\n2.400;1,2\n1;see above\n3;done\n"), (Numbers{2.4, 1, 3}));
}

TEST(CsvNumbers, AnUndecidedMarkIsAnError) {
  for (const std::string text : {"x;a;b\n2.400;0,5;0.5\n", "x;w\n2.400;1,500\n", "x;w\n2,400;1\n",
                                 "x;w\n2.416;1\n769;0\n"}) {
    EXPECT_THAT([&] { read_x(text); }, throws_input_error("t.csv:2:1: column 'x': '2")) << text;
  }
}

TEST(CsvCells, RecognisesMissingValues) {
  const CsvTable table = parse_table("a,b,c,d,e,f,g\n,NA,?,NaN,0,Na,None\n", {"a"});
  for (std::size_t column = 0; column < 7; ++column) {
    EXPECT_EQ(table.is_missing(0, column), column < 4) << column;
  }
}

TEST(CsvCells, NoBreakSpacesAreSpaces) {
  const CsvTable table = parse_table("petal\u00a0width,kind\n1,red\u00a0wine\n", {"petal width"});
  EXPECT_EQ(table.get_text(0, 1), "red wine");
  EXPECT_EQ(table.find_column("Petal\u00a0Width"), 0U);
}

TEST(CsvCells, ErrorsPointAtTheCell) {
  EXPECT_THAT([] { read_x("note,a,x\n12\" pipe,1,oops\n"); }, throws_input_error("t.csv:2:12:"));
  EXPECT_THAT([] { read_x("note,x\n\"a,\"\"b\nc\",oops\n"); }, throws_input_error("t.csv:3:4:"));
  EXPECT_THAT([] { read_x("a,b,x\n1\n"); }, throws_input_error("t.csv:2:2:"));
}

TEST(CsvHeader, ADataRowIsNeverTheHeader) {
  const std::string path = source_path("tb/cases/noheader.data");
  for (const char* name : {"alpha", "beta", "kind"}) {
    EXPECT_THAT([&] { std::ignore = CsvTable::read(path, {name}); },
                throws_input_error(":1:1: the header is missing"));
  }
  EXPECT_THAT([] { parse_table("p,x,s\ne,x,y\np,b,s\n", {"p"}); },
              throws_input_error("the header is missing"));
  const CsvTable table = CsvTable::read(path, {"4"});
  EXPECT_FALSE(table.has_header());
  EXPECT_EQ(table.get_column_names(), (Names{"1", "2", "3", "4"}));
  EXPECT_EQ(table.get_number(0, 0), 3.5);
  // The column's number also occurs as a value.
  EXPECT_EQ(read_column(parse_table("0.5,7,1\n0.25,3,0\n0.75,9,1\n", {"3"}), "3"),
            (Numbers{1, 0, 1}));
}

TEST(CsvHeader, NumbersMayNameColumns) {
  EXPECT_EQ(read_column(parse_table("0,1,2\n5,6,2\n7,8,1\n", {"2"}), "2"), (Numbers{2, 1}));
  EXPECT_EQ(read_column(parse_table("2,1\n0,1\n1,0\n", {"1", "2"}), "1"), (Numbers{1, 0}));
  for (const Names& required_names : {Names{}, Names{"kind"}}) {
    EXPECT_EQ(parse_table("400.5,410.5,kind\n1,2,a\n3,4,a\n", required_names).get_row_count(), 2U);
  }
}

TEST(CsvHeader, WithoutRequiredNamesTheShapeDecides) {
  for (const std::string text :
       {"x,y\n0.5,1\n2,3.5\n", "x;y\n0,5;1\n2;3,5\n", "Points\n\nx\ty\n0,5\t1\n2\t3,5\n",
        "Points,\nx,y\n0.5,1\n2,3.5"}) {
    const CsvTable table = parse_table(text);
    EXPECT_EQ(table.get_column_names(), (Names{"x", "y"})) << text;
    EXPECT_EQ(read_column(table, "x"), (Numbers{0.5, 2})) << text;
  }
  EXPECT_EQ(read_column(parse_table("0,1,1\n1,0,1\n"), "1"), (Numbers{0, 1}));
  EXPECT_EQ(read_column(parse_table("x\n1\n2\n"), "x"), (Numbers{1, 2}));
}

TEST(CsvHeader, RowNamesAndIndexColumnsAreUnnamed) {
  for (const std::string text :
       {"\"x\",\"y\"\n\"7\",0.5,1\n\"3\",2,3\n", "\"\",\"x\",\"y\"\n\"7\",0.5,1\n\"3\",2,3\n",
        "Unnamed: 0,x,y\n7,0.5,1\n3,2,3\n"}) {
    for (const Names& required_names : {Names{}, Names{"x"}}) {
      const CsvTable table = parse_table(text, required_names);
      EXPECT_EQ(read_column(table, "x"), (Numbers{0.5, 2})) << text;
      EXPECT_TRUE(table.is_unnamed_column(0)) << text;
      EXPECT_FALSE(table.is_unnamed_column(1)) << text;
    }
  }
  EXPECT_THAT([] { read_x("x,y\n0,5,1\n1,5,0\n"); }, throws_input_error("this row has 3 cells"));
}

TEST(CsvWriter, QuotesTextAndDisarmsFormulas) {
  CsvWriter csv;
  csv.add_header({"=1+1", "@x", "-1", "a,\"b\""});
  csv.add_number(0.1).add_number(std::nullopt).add_integer(-3).add_number(NAN).end_row();
  EXPECT_EQ(csv.take_text(), "'=1+1,'@x,-1,\"a,\"\"b\"\"\"\n0.1,,-3,\n");
}

TEST(CsvWriter, TextReadsBackUnchanged) {
  const Names names = {"=1+1", "'=1+1", "+a", "-b", "'c", "d;e", "f\ng", "h\"", "\u51fa"};
  CsvWriter csv;
  csv.add_header(names);
  csv.add_integer(1).end_row();
  EXPECT_EQ(parse_table(csv.take_text(), names).get_column_names(), names);
}

}  // namespace
}  // namespace pulsesim::test
