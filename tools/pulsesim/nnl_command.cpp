// pulsesim nnl: runs an NNL program, or translates it to C.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/nnl/emit_c.h"
#include "sim/nnl/interpreter.h"
#include "sim/support/output_file.h"
#include "sim/support/subprocess.h"
#include "sim/support/text.h"
#include "tools/pulsesim/options.h"

namespace pulsesim::cli {
namespace {

struct NnlOptions {
  std::string program;
  std::optional<std::string> emit_c;
  std::optional<std::pair<int, int>> representation;
  std::uint64_t seed = 0;
  bool allow_ccode = false;
  bool json = false;
};

/// The terminal and the working directory's files. With --json it keeps the screen's text.
class NnlHost : public nnl::Host {
 public:
  explicit NnlHost(const NnlOptions& options)
      : inputs_{{"PROGRAM", options.program}}, keeps_screen_text_(options.json) {}

  void open_file(bool is_output, const std::string& path) override {
    if (is_output) {
      check_file_arguments(inputs_, {{"fileout", path}});
      commit_output();
      output_file_ = std::make_unique<OutputFile>(path);
      output_path_ = path;
      return;
    }
    check_file_arguments({{"filein", path}}, {{"fileout", output_path_}});
    input_file_ = TextFile::read(path, kInputLimitMib);
    input_offset_ = 0;
    if (std::ranges::find(inputs_, path, &FileArgument::path) == inputs_.end()) {
      inputs_.push_back({"filein", path});
    }
  }

  int read_byte(bool from_file) override {
    if (from_file) {
      const std::string& text = input_file_->get_text();
      return input_offset_ < text.size() ? static_cast<unsigned char>(text[input_offset_++]) : EOF;
    }
    std::fflush(stdout);
    const int byte = std::getchar();
    throw_if_interrupted();
    return byte;
  }

  void write_text(bool to_file, std::string_view text) override {
    if (to_file) {
      output_file_->write(text);
    } else if (keeps_screen_text_) {
      screen_text += text;
    } else {
      fmt::print("{}", text);
    }
  }

  void commit_output() {
    if (output_file_) output_file_->commit();
    output_file_.reset();
  }

  std::string screen_text;

 private:
  static constexpr std::size_t kInputLimitMib = 256;

  std::vector<FileArgument> inputs_;
  bool keeps_screen_text_;
  std::optional<TextFile> input_file_;
  std::size_t input_offset_ = 0;
  std::unique_ptr<OutputFile> output_file_;
  std::string output_path_;
};

/// Compiles the translation with cc and runs it. Returns its screen text if `captures_output`.
std::string nnl_run_translation(const nnl::Program& program, bool captures_output) {
  const TemporaryDirectory directory;
  directory.write_file("program.c", nnl::emit_c(program));
  const ProcessResult compiler =
      run_process({require_program("cc", "gcc"), "-O2", "-o", "program", "program.c", "-lm"},
                  {.working_directory = directory.get_path(), .merge_standard_error = true});
  if (compiler.exit_status != 0) {
    throw program.file.make_error("cc rejected the translation:\n" + compiler.standard_output);
  }
  const ProcessResult result =
      run_process({directory.get_path() / "program"}, {.inherit_streams = !captures_output});
  if (result.exit_status != 0) {
    throw program.file.make_error(fmt::format("the compiled program exited with status {}{}{}",
                                              result.exit_status, captures_output ? "\n" : "",
                                              result.standard_error));
  }
  return result.standard_output;
}

void nnl_run_command(const NnlOptions& options) {
  check_file_arguments({{"PROGRAM", options.program}}, {{"--emit-c", options.emit_c}});
  nnl::CompileOptions compile_options{.seed = static_cast<std::uint32_t>(options.seed)};
  if (options.representation) {
    compile_options.representation = {options.representation->first,
                                      options.representation->second};
    if (!compile_options.representation->is_valid()) {
      throw InputError(fmt::format("--representation: expected {}", nnl::Representation::kLimits));
    }
  }
  const TextFile file = TextFile::read(options.program, nnl::kProgramLimitMib);
  const nnl::Program program = nnl::compile_program(file, compile_options);
  for (const std::string& line : program.listing) print_warning(escape_control_characters(line));

  nlohmann::json json = {{"program", program.name},
                         {"width", program.representation.width},
                         {"resolution", program.representation.resolution}};
  if (options.emit_c) {
    write_output_file(*options.emit_c, nnl::emit_c(program));
    if (program.raw_c_offset && !options.allow_ccode) {
      print_warning(file.format_diagnostic(*program.raw_c_offset,
                                           "the translation includes the program's raw C"));
    }
  } else if (!program.raw_c_offset) {
    NnlHost host(options);
    nnl::run_program(program, host);
    host.commit_output();
    json["output"] = host.screen_text;
  } else if (options.allow_ccode) {
    json["output"] = nnl_run_translation(program, options.json);
  } else {
    throw InputError(file.format_diagnostic(
        *program.raw_c_offset, "raw C can do anything that you can; --allow-ccode runs it"));
  }
  if (options.json) {
    fmt::print("{}\n", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
}

}  // namespace

void add_nnl_command(CLI::App& app) {
  auto [command, options] =
      add_command(app, "nnl", "Run a program in the neural network language, or translate it to C",
                  "pulsesim nnl examples/nnl/mlp.nnl", nnl_run_command);
  command.add_option("program", options.program, "The NNL program")->required();
  command.add_option("--emit-c", options.emit_c, "Write the program as ANSI C; do not run it");
  command
      .add_option("--representation", options.representation,
                  "WIDTH,RESOLUTION in bits, in place of the program's representation")
      ->delimiter(',');
  command.add_flag("--allow-ccode", options.allow_ccode,
                   "Run a program that has ccode or cvar, by compiling it with cc");
  command.add_option("--seed", options.seed, "Vary every random sequence of the program")
      ->transform(integer_in_range(0, 0xffffffff))
      ->capture_default_str();
  add_json_flag(command, options.json);
}

}  // namespace pulsesim::cli
