// The grammar of WDL: C's statements and expressions, with signals and without arrays or pointers.
#include "sim/logic/wdl/operators.h"
#include "sim/logic/wdl/tokens.h"
#include "sim/support/text.h"

namespace pulsesim::wdl {
namespace grammar {
namespace {

constexpr char kAValue[] = "a value";
constexpr char kAName[] = "a name";
constexpr char kAStatement[] = "a statement";
constexpr char kAParameter[] = "a parameter, such as 'signal clock' or 'int count'";
constexpr char kADefinition[] = "a function such as main() { ... }, or a global such as UP = 1;";
constexpr char kWhile[] = "'while'";

// Expressions

struct expression;
struct assignment;
struct operand;
using required_expression = required<expression, kAValue>;
using required_assignment = required<nested<assignment>, kAValue>;
using required_operand = required<nested<operand>, kAValue>;

struct bits
    : seq<required_assignment, opt<suffix<Kind::kRange, symbol<':'>, required_assignment>>> {};
struct arguments : sor<symbol<')'>, seq<list<bits, symbol<','>>, required_symbol<')'>>> {};
struct primary : sor<seq<node<Kind::kName, name>, opt<suffix<Kind::kCall, symbol<'('>, arguments>>>,
                     node<Kind::kNumber, number>, node<Kind::kString, text>,
                     seq<symbol<'('>, required_expression, required_symbol<')'>>> {};
struct step : token<sor<two<'+'>, two<'-'>>> {};
struct operand : sor<seq<primary, opt<suffix<Kind::kPostfixStep, step>>>,
                     node<Kind::kPrefixStep, step, required_operand>,
                     node<Kind::kUnary, token<one<'!', '~', '-', '+'>>, required_operand>> {};

struct arithmetic : sor<two<'<'>, two<'>'>, one<'+', '-', '*', '/', '%', '&', '|', '^'>> {};
struct binary_operator : token<sor<two<'&'>, two<'|'>, seq<one<'=', '!', '<', '>'>, one<'='>>,
                                   seq<sor<arithmetic, one<'<', '>'>>, not_at<one<'='>>>>> {};

int get_precedence(std::string_view text) { return get_binary_operator(text).precedence; }

struct assignment
    : seq<infix<Kind::kBinary, get_precedence, operand, binary_operator, required_operand>,
          opt<sor<
              suffix<Kind::kAssignment, token<seq<opt<arithmetic>, one<'='>>>, required_assignment>,
              suffix<Kind::kConditional, symbol<'?'>, required_expression, required_symbol<':'>,
                     required_assignment>>>> {};
struct expression
    : nested<seq<assignment, star<suffix<Kind::kBinary, symbol<','>, required_assignment>>>> {};

// Declarations

using end = required<semicolon, kQuoted<';'>>;
struct type : plus<key<w_const, w_int, w_long>> {};
struct variable
    : node<Kind::kVariable, required<name, kAName>, opt<symbol<'='>, required_assignment>> {};
struct signal
    : node<Kind::kSignal, required<name, kAName>, opt<symbol<'('>, bits, required_symbol<')'>>> {};
struct variables : node<Kind::kVariables, type, list<variable, symbol<','>>, end> {};
struct pins : node<Kind::kPins, key<w_input, w_output, w_inout>, list<signal, symbol<','>>, end> {};

/// Two names in a row on one line: the first was meant as a type.
bool unknown_type(Input& in, ParserState& state) {
  if (!matches<at<name_text, plus<blank>, plain_name>>(in, state)) return false;
  matches<name>(in, state);
  if (state.get_token() == "Simulate") state.fail_expected("';'", in.current());
  state.fail(state.get_token(),
             quote_string(state.get_token()) +
                 " is not a type; WDL has int, Input, Output and Inout" +
                 format_suggestion(state.get_token(),
                                   {"int", "void", "signal", "Input", "Output", "Inout"}));
}

// Statements

struct statement;
using body = required<nested<statement>, kAStatement>;
struct condition : seq<required_symbol<'('>, required_expression, required_symbol<')'>> {};
struct clause : sor<expression, node<Kind::kEmpty, success>> {};

bool rest_of_block(Input& in, ParserState& state) {
  const std::string_view brace = state.get_token();
  while (!matches<symbol<'}'>>(in, state)) {
    if (in.empty()) state.fail(brace, "this '{' is never closed");
    matches<body>(in, state);
  }
  return true;
}

struct block : node<Kind::kBlock, symbol<'{'>, custom<rest_of_block>> {};
struct labelled : seq<required_symbol<':'>, sor<at<one<'}'>>, body>> {};
struct statement
    : sor<seq<at<name_text, star<blank>, one<':'>>, node<Kind::kLabel, name, labelled>>,
          custom<unknown_type>, seq<expression, end>, block, variables, pins,
          node<Kind::kIf, key<w_if>, condition, body, opt<key<w_else>, body>>,
          node<Kind::kFor, key<w_for>, required_symbol<'('>,
               sor<variables, seq<clause, required_symbol<';'>>>, clause, required_symbol<';'>,
               clause, required_symbol<')'>, body>,
          node<Kind::kWhile, key<w_while>, condition, body>,
          node<Kind::kDo, key<w_do>, body, required<key<w_while>, kWhile>, condition, end>,
          node<Kind::kSwitch, key<w_switch>, condition, body>,
          node<Kind::kCase, key<w_case>, required_assignment, labelled>,
          node<Kind::kCase, key<w_default>, node<Kind::kEmpty, success>, labelled>,
          node<Kind::kBreak, key<w_break>, end>, node<Kind::kContinue, key<w_continue>, end>,
          node<Kind::kReturn, key<w_return>, opt<expression>, end>,
          node<Kind::kGoto, key<w_goto>, node<Kind::kName, required<name, kAName>>, end>,
          node<Kind::kEmpty, semicolon>> {};

// The file

struct parameter : required<sor<seq<key<w_signal>, signal>, custom<unknown_type>,
                                seq<opt<type>, node<Kind::kVariable, name>>>,
                            kAParameter> {};
struct parameters
    : node<Kind::kParameters, symbol<'('>,
           sor<key<w_void>, at<one<')'>>, list<parameter, symbol<','>>>, required_symbol<')'>> {};
struct function_name : seq<at<name_text, skip, one<'('>>, name> {};
struct function
    : sor<node<Kind::kFunction, seq<sor<key<w_void>, type>, function_name>, parameters,
               sor<semicolon, required<block, kQuoted<'{'>>>>,
          node<Kind::kFunction, function_name, parameters, required<block, kQuoted<'{'>>>> {};
struct globals : seq<at<name_text, skip, one<'='>>,
                     node<Kind::kVariables, success, list<variable, symbol<','>>, end>> {};
struct definition : required<sor<function, variables, globals, pins, semicolon>, kADefinition> {};
struct file : node<Kind::kBlock, skip, until<eof, definition>> {};

std::string explain_error(std::string_view rest) {
  if (rest[0] == '[') return "WDL has no arrays; select bits as p(3) or p(7:0)";
  if (rest[0] == '#') return "WDL has no preprocessor; write a constant as NAME = value;";
  if (rest[0] == '\'') return "WDL has no character constants; write a number, or text in \"\"";
  return "";
}

}  // namespace
}  // namespace grammar

Syntax parse(const TextFile& file) {
  return syntax::rules::parse_tree<Kind, grammar::file>(file, grammar::explain_error);
}

}  // namespace pulsesim::wdl
