// The grammar of NNL: one statement on a line, in procedures that close with `end`.
#include "sim/nnl/syntax.h"
#include "sim/support/syntax/rules.h"

namespace pulsesim::nnl {
namespace grammar {
namespace {

using namespace syntax::rules;

constexpr char kValue[] = "a value";
constexpr char kText[] = "text in double quotes";
constexpr char kLineEnd[] = "the end of the line; NNL has one statement on a line";
constexpr char kStatement[] = "a statement";
constexpr char kOperator[] = "an assignment with = or a call with ( )";
constexpr char kHeading[] = "a heading, such as program(name, \"text\") or run(system)";
constexpr char kEnd[] = "end, which closes the procedure";
constexpr char kEndIf[] = "endif, which closes the if";
constexpr char kEndWhile[] = "endwhile, which closes the while";
constexpr char kNext[] = "next, which closes the for";
constexpr char kUntil[] = "until, which closes the repeat";
constexpr char kBrace[] = "}, which closes the loop";

#define NNL_KEYWORD(text) token<TAO_PEGTL_KEYWORD(text)>

template <char Character>
using symbol = token<one<Character>>;
template <char Character>
using required_symbol = required<symbol<Character>, kQuoted<Character>>;

/// A name that `Character` follows. The name stays the current token.
template <char Character>
using name_before = seq<at<identifier, star<blank>, one<Character>>, token<identifier>>;

int get_precedence(std::string_view text) {
  if (text == "||") return 1;
  if (text == "&&") return 2;
  if (text == "+" || text == "-") return 4;
  return text == "*" || text == "/" || text == "%" ? 5 : 3;
}

struct expression;
struct operand;
using required_expression = required<expression, kValue>;
using required_operand = required<nested<operand>, kValue>;

struct number : seq<sor<digit, seq<one<'.'>, digit>>,
                    star<sor<seq<one<'e', 'E'>, one<'+', '-'>>, identifier_other, one<'.'>>>> {};
struct text
    : node<Kind::kString, token<seq<one<'"'>, until<one<'"'>, opt<one<'\\'>>, not_one<'\n'>>>>> {};
struct arguments
    : seq<symbol<'('>,
          opt<expression, star<sor<seq<symbol<','>, required_expression>, expression>>>,
          required_symbol<')'>> {};
struct call : node<Kind::kCall, name_before<'('>, arguments> {};
struct name : node<Kind::kName, token<identifier>> {};
struct operand : sor<call,
                     node<Kind::kSum, name_before<'['>, symbol<'['>, required_expression,
                          required_symbol<']'>>,
                     name, node<Kind::kNumber, token<number>>, text,
                     node<Kind::kCharacter, token<seq<one<'\''>, range<' ', '~'>, one<'\''>>>>,
                     seq<symbol<'('>, required_expression, required_symbol<')'>>,
                     node<Kind::kNegation, symbol<'-'>, required_operand>,
                     seq<symbol<'+'>, required_operand>> {};
struct binary_operator : token<sor<two<'&'>, two<'|'>, seq<one<'=', '!', '<', '>'>, one<'='>>,
                                   one<'+', '-', '*', '/', '%', '<', '>'>>> {};
struct expression
    : nested<infix<Kind::kBinary, get_precedence, operand, binary_operator, required_operand>> {};

struct statement;
struct closing_word
    : sor<TAO_PEGTL_KEYWORD("end"), TAO_PEGTL_KEYWORD("endif"), TAO_PEGTL_KEYWORD("endwhile"),
          TAO_PEGTL_KEYWORD("else"), TAO_PEGTL_KEYWORD("next"), TAO_PEGTL_KEYWORD("until")> {};
struct line_end : required<sor<line_break, eof, at<one<'}'>>>, kLineEnd> {};
struct block : node<Kind::kBlock, opt<line_break>,
                    until<at<sor<closing_word, one<'}'>, eof>>,
                          required<nested<statement>, kStatement>, line_end>> {};
struct condition : seq<required_symbol<'('>, required_expression, required_symbol<')'>> {};
struct end_if : sor<NNL_KEYWORD("endif"), seq<NNL_KEYWORD("end"), NNL_KEYWORD("if")>> {};
struct end_while : sor<NNL_KEYWORD("endwhile"), seq<NNL_KEYWORD("end"), NNL_KEYWORD("while")>> {};
struct assignment : suffix<Kind::kAssignment, token<seq<opt<one<'+', '-', '*', '/'>>, one<'='>>>,
                           required_expression> {};
struct statement
    : sor<node<Kind::kIf, NNL_KEYWORD("if"), condition, block, opt<NNL_KEYWORD("else"), block>,
               required<end_if, kEndIf>>,
          node<Kind::kWhile, NNL_KEYWORD("while"), condition, block,
               required<end_while, kEndWhile>>,
          node<Kind::kRepeat, NNL_KEYWORD("repeat"), block, required<NNL_KEYWORD("until"), kUntil>,
               condition>,
          node<Kind::kFor, seq<at<TAO_PEGTL_KEYWORD("for")>, call>, block,
               required<NNL_KEYWORD("next"), kNext>>,
          node<Kind::kInlineC, NNL_KEYWORD("ccode"), required<text, kText>>,
          node<Kind::kGlobalC,
               seq<token<TAO_PEGTL_KEYWORD("cvar"), star<blank>>, token<star<not_one<'\n'>>>>>,
          node<Kind::kIndexLoop, name_before<'{'>, symbol<'{'>, block,
               required<symbol<'}'>, kBrace>>,
          seq<call, opt<assignment>>, seq<name, required<assignment, kOperator>>> {};

struct procedure
    : node<Kind::kProcedure, required<call, kHeading>, block, required<NNL_KEYWORD("end"), kEnd>> {
};
struct file : node<Kind::kBlock, line_padding, opt<line_break>, until<eof, procedure, line_end>> {};

#undef NNL_KEYWORD

std::string explain_error(std::string_view rest) {
  return rest[0] == '=' ? "NNL tests for equality with ==, and assigns once on a line" : "";
}

}  // namespace
}  // namespace grammar

Tree parse_program(const TextFile& file) {
  return syntax::rules::parse_tree<Kind, grammar::file>(file, grammar::explain_error);
}

}  // namespace pulsesim::nnl
