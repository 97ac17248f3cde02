// The tokens of WDL, as PEGTL rules.
#pragma once

#include "sim/logic/wdl/syntax.h"
#include "sim/support/syntax/rules.h"

namespace pulsesim::wdl::grammar {

using namespace syntax::rules;
using syntax::ParserState;

struct whitespace : sor<space, unusual_space> {};

inline bool block_comment(Input& in, ParserState& state) {
  const char* const start = in.current();
  if (!matches<string<'/', '*'>>(in, state)) return false;
  if (!matches<until<string<'*', '/'>>>(in, state)) state.fail({start, 2}, "unterminated comment");
  return true;
}

struct skip : star<sor<whitespace, seq<two<'/'>, until<eolf>>, custom<block_comment>>> {};

/// After a statement's semicolon: a brace with text after it, not closed on its line.
struct brace_comment : seq<star<blank>, one<'{'>, star<blank>, plus<not_one<'}', '\n'>>, eolf> {};

template <class Rule, class Trailer = skip>
using token = syntax::rules::token<Rule, Trailer>;

template <char... Characters>
using symbol = token<string<Characters...>>;

// A name may have letters of any script, but no typographic dash, quote or sign.
struct letter
    : sor<identifier_first, utf8::ranges<0xc0, 0xd6, 0xd8, 0xf6, 0xf8, 0x1fff, 0x3040, 0xd7ff>> {};
struct name_character : sor<letter, digit> {};
struct plain_name : seq<letter, star<name_character>> {};

template <class... Words>
struct word : seq<sor<Words...>, not_at<name_character>> {};

using w_break = TAO_PEGTL_STRING("break");
using w_case = TAO_PEGTL_STRING("case");
using w_const = TAO_PEGTL_STRING("const");
using w_continue = TAO_PEGTL_STRING("continue");
using w_default = TAO_PEGTL_STRING("default");
using w_do = TAO_PEGTL_STRING("do");
using w_else = TAO_PEGTL_STRING("else");
using w_for = TAO_PEGTL_STRING("for");
using w_goto = TAO_PEGTL_STRING("goto");
using w_if = TAO_PEGTL_STRING("if");
using w_inout = TAO_PEGTL_STRING("Inout");
using w_input = TAO_PEGTL_STRING("Input");
using w_int = TAO_PEGTL_STRING("int");
using w_long = TAO_PEGTL_STRING("long");
using w_output = TAO_PEGTL_STRING("Output");
using w_return = TAO_PEGTL_STRING("return");
using w_signal = TAO_PEGTL_STRING("signal");
using w_switch = TAO_PEGTL_STRING("switch");
using w_void = TAO_PEGTL_STRING("void");
using w_while = TAO_PEGTL_STRING("while");

struct reserved : word<w_break, w_case, w_const, w_continue, w_default, w_do, w_else, w_for, w_goto,
                       w_if, w_inout, w_input, w_int, w_long, w_output, w_return, w_signal,
                       w_switch, w_void, w_while> {};

template <class... Words>
using key = token<word<Words...>>;

/// A signal inside the DUT has a path, such as u_weights.g_weight[3].u_weight.weight_o.
struct path : seq<plain_name, star<opt<one<'['>, plus<digit>, one<']'>>, one<'.'>, plain_name>> {};
struct name_text : seq<not_at<reserved>, path> {};
struct name : token<name_text> {};
struct number : token<seq<digit, star<sor<identifier_other, one<'.'>>>>> {};
struct text : token<seq<one<'"'>, until<one<'"'>, opt<one<'\\'>>, not_one<'\n'>>>> {};
struct semicolon : token<one<';'>, seq<opt<brace_comment>, skip>> {};

template <char C>
using required_symbol = required<symbol<C>, kQuoted<C>>;

}  // namespace pulsesim::wdl::grammar
