// The grammar of PARA's assembly language: one statement on a line, which a comma continues.
#include "sim/para/syntax.h"
#include "sim/support/syntax/rules.h"

namespace pulsesim::para {
namespace grammar {
namespace {

using namespace syntax::rules;

constexpr char kAtom[] = "a name or a number";
constexpr char kName[] = "a name";
constexpr char kArrow[] = "'->'";
constexpr char kLineEnd[] = "a comma or the end of the line";
constexpr char kStatement[] = "init, set, connect, branch, halt or a label";

struct number : node<Kind::kNumber,
                     token<seq<opt<one<'-', '+'>>, sor<digit, seq<one<'.'>, digit>>,
                               star<sor<seq<one<'e', 'E'>, one<'+', '-'>>, alnum, one<'.'>>>>>> {};
struct name : node<Kind::kName, token<identifier>> {};
struct atom : required<sor<number, name>, kAtom> {};
struct comma : seq<token<one<','>>, opt<line_break>> {};
struct term
    : node<Kind::kName, token<identifier>,
           opt<token<one<'('>>, list<atom, comma>, required<token<one<')'>>, kQuoted<')'>>>> {};
struct item
    : seq<required<term, kName>,
          opt<suffix<Kind::kBinding, token<one<'='>>, required<sor<number, term>, kAtom>>>> {};
struct path
    : seq<atom,
          suffix<Kind::kPath, required<token<string<'-', '>'>>, kArrow>, required<name, kName>>> {};
struct label : seq<at<identifier, star<blank>, one<':'>>, node<Kind::kLabel, token<identifier>>,
                   token<one<':'>>, opt<line_break>> {};
struct statement
    : sor<node<Kind::kStatement, token<sor<TAO_PEGTL_KEYWORD("init"), TAO_PEGTL_KEYWORD("set")>>,
               list<item, comma>>,
          node<Kind::kStatement, token<TAO_PEGTL_KEYWORD("connect")>, list<path, comma>>,
          node<Kind::kStatement, token<TAO_PEGTL_KEYWORD("branch")>, required<name, kName>,
               star<name>>,
          node<Kind::kStatement, token<TAO_PEGTL_KEYWORD("halt")>>> {};
struct file : node<Kind::kFile, line_padding, opt<line_break>,
                   until<eof, sor<label, seq<required<statement, kStatement>,
                                             required<sor<line_break, eof>, kLineEnd>>>>> {};

}  // namespace
}  // namespace grammar

Tree parse_program(const TextFile& file) {
  return syntax::rules::parse_tree<Kind, grammar::file>(file);
}

}  // namespace pulsesim::para
