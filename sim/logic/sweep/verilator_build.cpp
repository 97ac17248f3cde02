#include "sim/logic/sweep/verilator_build.h"

#include <dlfcn.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <set>

#include "sim/logic/netlist/cache.h"
#include "sim/logic/netlist/workspace.h"
#include "sim/support/error.h"
#include "sim/support/text.h"

namespace pulsesim::sweep {
namespace {

using Arguments = std::vector<std::string>;

/// A design cannot print into our results, or end the process.
constexpr std::string_view kRuntimeSource = R"(
#define VL_PRINTF(...) 0
#define VL_USER_FINISH
#define VL_USER_STOP
#include "verilated.cpp"
#include "verilated_threads.cpp"
void vl_finish(const char*, int, const char*) {}
void vl_stop(const char*, int, const char*) {}
)";

constexpr std::string_view kInterfaceSource = R"(
#include <cstring>
#include <mutex>
static std::mutex mutex;
struct SingleThreadContext : VerilatedContext { SingleThreadContext() { threads(1); } };
struct Model { SingleThreadContext context; Vharness harness{&context}; };
#pragma GCC visibility push(default)
extern "C" void* create_model(const uint32_t* inputs) {
  const std::lock_guard<std::mutex> lock(mutex);
  Model* model = new Model;
  std::memcpy(&model->harness.inputs, inputs, sizeof model->harness.inputs);
  model->harness.eval();
  return model;
}
extern "C" void destroy_model(Model* model) {
  const std::lock_guard<std::mutex> lock(mutex);
  delete model;
}
extern "C" void run_cycle(Model* model, const uint32_t* inputs, uint32_t* outputs) {
  Verilated::threadContextp(&model->context);
  Vharness& harness = model->harness;
  std::memcpy(&harness.inputs, inputs, sizeof harness.inputs);
  harness.clock = 0;
  harness.eval();
  std::memcpy(outputs, &harness.outputs, sizeof harness.outputs);
  harness.clock = 1;
  harness.eval();
}
)";

ProcessResult run_tool(const logic::Workspace& workspace, const Arguments& arguments) {
  return run_process(arguments, {.environment = {"TMPDIR=" + workspace.get_directory().string()}});
}

[[noreturn]] void throw_tool_error(const logic::Workspace& workspace, const std::string& tool,
                                   const ProcessResult& result) {
  constexpr std::size_t kMaxMessageLength = 2000;
  throw InputError(
      tool + " failed:\n" +
      workspace.restore_file_names(result.standard_error).substr(0, kMaxMessageLength));
}

/// The generated C++, as one text that does not depend on the workspace's path.
std::string verilate(const logic::Workspace& workspace, const std::string& verilator,
                     const std::string& harness) {
  const std::filesystem::path output_directory = workspace.get_directory() / "verilated";
  // The bit-operation tree pass of Verilator 5.006 miscompiles some XOR logic.
  Arguments arguments{verilator,
                      "--cc",
                      "-O3",
                      "--x-assign",
                      "0",
                      "--x-initial",
                      "0",
                      "--no-timing",
                      "-Wno-fatal",
                      "-Wno-lint",
                      "-Wno-style",
                      "-DSYNTHESIS",
                      "--top-module",
                      "pulsesim_harness",
                      "--prefix",
                      "Vharness",
                      "--Mdir",
                      output_directory,
                      "--relative-includes",
                      "--unroll-count",
                      "1024",
                      "--timescale",
                      "1ns/1ns",
                      "-Wno-BLKANDNBLK",
                      "-fno-const-bit-op-tree"};
  for (const std::string& path : workspace.get_search_paths()) arguments.push_back("-I" + path);
  arguments.append_range(workspace.get_source_paths());
  arguments.push_back(workspace.write_file("harness.sv", harness));
  if (const ProcessResult result = run_tool(workspace, arguments); result.exit_status != 0) {
    arguments.emplace_back("+1364-2005ext+v");  // as in the Yosys front end
    if (run_tool(workspace, arguments).exit_status != 0) {
      throw_tool_error(workspace, "Verilator", result);
    }
  }
  std::string source;
  for (const char* extension : {".h", ".cpp"}) {
    for (const auto& path : std::set<std::filesystem::path>(
             std::from_range, std::filesystem::directory_iterator(output_directory))) {
      if (path.extension() != extension) continue;
      const std::string text = logic::read_bytes(path).value();
      if (path.extension() == ".cpp") source += text;
      if (path.extension() == ".h") {
        source += "// " + logic::hash_bytes(text) + "\n";  // so that the cache key covers it
      }
    }
  }
  boost::replace_all(source, workspace.get_directory().string(), "");
  return source.append(kInterfaceSource);
}

}  // namespace

VerilatedLibrary build_verilated_library(const logic::DesignSpec& spec,
                                         const logic::RtlLibrary& library,
                                         const std::string& harness) {
  const std::string verilator = require_program("verilator", "verilator");
  const char* const compiler_name = std::getenv("CXX");
  const std::string compiler = require_program(compiler_name ? compiler_name : "g++", "g++");
  const logic::Workspace workspace(spec, library);
  const std::string directory = workspace.get_directory();
  const std::string source = verilate(workspace, verilator, harness);
  const std::string root(trim_whitespace(
      run_tool(workspace, {verilator, "--getenv", "VERILATOR_ROOT"}).standard_output));

  const auto compile = [&](const std::string& name, std::string_view text, const Arguments& extra) {
    const std::string key = logic::hash_bytes(
        logic::identify_program(verilator) + logic::identify_program(compiler) + std::string(text));
    if (const auto bytes = logic::read_cache(key)) return workspace.write_file(name, *bytes);
    const std::string output = directory + "/" + name;
    Arguments arguments{compiler,
                        "-std=c++17",
                        "-w",
                        "-fPIC",
                        "-fvisibility=hidden",
                        "-pthread",
                        "-I" + root + "/include",
                        "-I" + root + "/include/vltstd",
                        "-I" + directory + "/verilated",
                        "-o",
                        output,
                        workspace.write_file(name + ".cpp", text)};
    arguments.append_range(extra);
    const ProcessResult result = run_tool(workspace, arguments);
    if (result.exit_status != 0) throw_tool_error(workspace, "the C++ compiler", result);
    logic::write_cache(key, logic::read_bytes(output).value());
    return output;
  };
  const std::string runtime = compile("runtime.o", kRuntimeSource, {"-c", "-O0"});
  const std::string path = compile(
      "model.so", source,
      {"-Og", "-shared", runtime, "-static-libstdc++", "-Wl,-Bsymbolic,--exclude-libs,ALL"});

  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw InputError(std::string("cannot load the model: ") + dlerror());
  VerilatedLibrary result{};
  const auto load_symbol = [&]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(dlsym(handle, name));
  };
  load_symbol(result.create_model, "create_model");
  load_symbol(result.destroy_model, "destroy_model");
  load_symbol(result.run_cycle, "run_cycle");
  return result;
}

}  // namespace pulsesim::sweep
