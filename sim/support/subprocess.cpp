#include "sim/support/subprocess.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <ranges>
#include <sstream>
#include <utility>

#include "sim/support/error.h"
#include "sim/support/output_file.h"
#include "sim/support/text.h"

namespace pulsesim::inline support {
namespace {

constexpr int kPollIntervalMs = 50;

[[noreturn]] void throw_system_error(std::string_view action, std::string_view name, int code) {
  throw InputError(fmt::format("cannot {} {}: {}", action, escape_control_characters(name),
                               std::strerror(code)));
}

class Pipe {
 public:
  Pipe() {
    if (pipe2(descriptors_, O_CLOEXEC) != 0) throw_system_error("create", "a pipe", errno);
  }
  ~Pipe() {
    close(descriptors_[0]);
    close_write_end();
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  int get_read_end() const { return descriptors_[0]; }
  int get_write_end() const { return descriptors_[1]; }
  void close_write_end() {
    if (descriptors_[1] >= 0) close(std::exchange(descriptors_[1], -1));
  }

 private:
  int descriptors_[2]{};
};

/// Unless wait() has returned, the destructor terminates the process, and any group that it leads.
class ChildProcess {
 public:
  ChildProcess(pid_t pid, bool leads_group) : pid_(pid), signal_target_(leads_group ? -pid : pid) {}
  ~ChildProcess() {
    if (pid_ == 0) return;
    // SIGTERM first, so that a compiler can remove its temporary files.
    kill(signal_target_, SIGTERM);
    for (int attempt = 0; attempt < 20 && !has_exited(); ++attempt) poll({}, 0, kPollIntervalMs);
    kill(signal_target_, SIGKILL);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  int wait() {
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0) {
      if (errno != EINTR) throw_system_error("wait for", "a child process", errno);
      throw_if_interrupted();
    }
    pid_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }

 private:
  bool has_exited() const {
    siginfo_t info{};
    return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
  }

  pid_t pid_;
  pid_t signal_target_;
};

std::vector<char*> make_pointer_array(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> merge_environment(const std::vector<std::string>& overrides) {
  std::vector<std::string> entries = overrides;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view entry = *variable;
    const auto has_same_name = [&](const std::string& other) {
      return other.starts_with(entry.substr(0, entry.find('=') + 1));
    };
    if (std::ranges::none_of(overrides, has_same_name)) entries.emplace_back(entry);
  }
  return entries;
}

pid_t spawn_process(const std::vector<std::string>& argv, const ProcessOptions& options,
                    int output_descriptor, int error_descriptor) {
  const std::string program = find_program(argv.at(0)).value_or(argv[0]);
  const std::vector<std::string> environment = merge_environment(options.environment);
  const std::vector<char*> argument_pointers = make_pointer_array(argv);
  const std::vector<char*> environment_pointers = make_pointer_array(environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (!options.inherit_streams) {
    posix_spawn_file_actions_adddup2(&actions, output_descriptor, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, error_descriptor, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);  // which cannot read a terminal
  }
  if (!options.working_directory.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.working_directory.c_str());
  }
  pid_t pid = 0;
  const int code = posix_spawnp(&pid, program.c_str(), &actions, &attributes,
                                argument_pointers.data(), environment_pointers.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) throw_system_error("run", argv[0], code);
  return pid;
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& argv, const ProcessOptions& options) {
  throw_if_interrupted();
  if (options.inherit_streams) std::fflush(stdout);
  Pipe output;
  Pipe error;
  ChildProcess child(spawn_process(argv, options, output.get_write_end(),
                                   (options.merge_standard_error ? output : error).get_write_end()),
                     !options.inherit_streams);
  output.close_write_end();
  error.close_write_end();

  ProcessResult result;
  std::array<pollfd, 2> streams{
      {{output.get_read_end(), POLLIN, 0}, {error.get_read_end(), POLLIN, 0}}};
  const std::array captures{&result.standard_output, &result.standard_error};
  while (streams[0].fd >= 0 || streams[1].fd >= 0) {
    const int ready_count = poll(streams.data(), streams.size(), kPollIntervalMs);
    throw_if_interrupted();
    for (std::size_t index = 0; ready_count > 0 && index < streams.size(); ++index) {
      if (streams[index].revents == 0) continue;
      char buffer[1 << 16];
      const ssize_t size = read(streams[index].fd, buffer, sizeof buffer);
      if (size > 0) {
        captures[index]->append(buffer, size);
      } else if (size == 0 || errno != EINTR) {
        streams[index].fd = -1;
      }
    }
  }
  result.exit_status = child.wait();
  throw_if_interrupted();
  return result;
}

std::optional<std::string> find_program(const std::string& name) {
  const auto try_path = [](const std::filesystem::path& path) -> std::optional<std::string> {
    std::error_code ignored;
    if (!is_regular_file(path, ignored) || access(path.c_str(), X_OK) != 0) return std::nullopt;
    return absolute(path);
  };
  if (name.contains('/')) return try_path(name);
  const char* const search_path = std::getenv("PATH");
  for (const auto directory : std::views::split(
           std::string_view(search_path != nullptr ? search_path : "/usr/bin"), ':')) {
    if (auto path = try_path(std::filesystem::path(std::string_view(directory)) / name))
      return path;
  }
  return std::nullopt;
}

std::string require_program(const std::string& name, std::string_view debian_package) {
  if (const std::optional<std::string> path = find_program(name)) return *path;
  throw InputError(fmt::format("cannot find the program {}; install it with: sudo apt install {}",
                               quote_string(name), debian_package));
}

TemporaryDirectory::TemporaryDirectory() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "pulsesim-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error("create", name, errno);
  path_ = name;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path TemporaryDirectory::write_file(const std::filesystem::path& name,
                                                     std::string_view bytes) const {
  std::filesystem::path path = path_ / name;
  std::error_code ignored;  // OutputFile reports a missing directory
  create_directories(path.parent_path(), ignored);
  write_output_file(path, bytes);
  return path;
}

std::string TemporaryDirectory::read_file(const std::filesystem::path& name) const {
  const std::ifstream file(path_ / name, std::ios::binary);
  if (!file) throw_system_error("read", (path_ / name).string(), errno);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace pulsesim::inline support
