#include "sim/logic/trace/trace_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <tuple>
#include <utility>

#include "sim/logic/trace/change_detector.h"
#include "sim/logic/trace/format.h"
#include "sim/logic/trace/save_file.h"
#include "sim/support/text.h"

namespace pulsesim::logic {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> split_scope(std::string_view scope) {
  std::vector<std::string> path(1);
  for (const char c : scope) {
    if (c == '.') {
      path.emplace_back();
    } else {
      path.back() += c;
    }
  }
  return path;
}

/// Declares the probes scope by scope, each scope once, and adds them to `detector`. Probes of the
/// same storage become names of one signal.
void declare_probes(const std::vector<Probe>& probes, TraceFormat& format,
                    ChangeDetector& detector) {
  std::map<std::vector<std::string>, std::vector<const Probe*>> scopes;
  for (const Probe& probe : probes) scopes[split_scope(probe.scope)].push_back(&probe);
  std::vector<std::string> open;
  std::map<std::pair<const void*, int>, std::uint32_t> signals;
  for (const auto& [path, members] : scopes) {
    const auto shared = std::ranges::mismatch(open, path).in1;
    for (const std::size_t kept = shared - open.begin(); open.size() > kept; open.pop_back()) {
      format.leave_scope();
    }
    while (open.size() < path.size()) format.enter_scope(open.emplace_back(path[open.size()]));
    for (const Probe* probe : members) {
      const auto [signal, is_new] =
          signals.try_emplace({probe->data, probe->width}, signals.size());
      format.declare_signal(*probe, signal->second);
      if (is_new) detector.add_probe(*probe);
    }
  }
  for (; !open.empty(); open.pop_back()) format.leave_scope();
}

std::string format_mib(double bytes) {
  return format_grouped(static_cast<std::uint64_t>(std::min(bytes / (1 << 20), 1e18))) + " MiB";
}

}  // namespace

class TraceFile::Writer {
 public:
  Writer(const TraceRequest& request, std::vector<Probe> probes, std::string size_hint,
         double expected_sample_count)
      : path_(request.path),
        limit_name_(request.limit_name),
        warn_(request.warn),
        file_(request.path),
        is_regular_(!file_.is_stream()),
        probes_(std::move(probes)),
        size_hint_(std::move(size_hint)),
        expected_sample_count_(expected_sample_count),
        limit_(static_cast<double>(request.limit_mib) * (1 << 20)) {
    std::error_code failed;
    const double available_bytes =
        0.9 * static_cast<double>(fs::space(file_.get_temporary_path(), failed).available);
    is_disk_limited_ = is_regular_ && !failed && available_bytes < limit_;
    if (is_disk_limited_) limit_ = available_bytes;
    format_ = to_lower_case(path_.extension().string()) == ".fst" ? make_fst_format(file_, path_)
                                                                  : make_vcd_format(file_);
    declare_probes(probes_, *format_, change_detector_);
  }

  void sample(std::uint64_t time, std::uint64_t duration) {
    constexpr std::uint64_t kSamplesInView = 600;
    is_recoverable_ = false;  // stays false if a write throws
    if (sample_count_ == 0 || time > last_time_) format_->advance_time(time);
    change_detector_.emit_changes(*format_, sample_count_ == 0);
    if (sample_count_ == 0)
      std::tie(first_time_, first_size_) = std::pair(time, format_->get_size());
    if (sample_count_ < kSamplesInView) view_end_ = time + duration;
    last_time_ = time;
    end_time_ = time + duration;
    ++sample_count_;
    check_size();
    is_recoverable_ = true;
  }

  void finish(bool is_partial = false) {
    if (sample_count_ == 0) sample(0, 1);
    is_recoverable_ = false;
    format_->advance_time(end_time_);
    format_->close();
    if (is_partial) {
      path_ = file_.commit_partial();
    } else {
      file_.commit();
    }
    if (is_regular_) write_save_file(path_, probes_, first_time_, view_end_);
  }

  void save_partial_trace() {
    const bool has_lost_reader = !is_regular_ && get_interrupt_signal() == SIGPIPE;
    if (!is_recoverable_ || has_lost_reader) return;
    std::string message;
    try {
      finish(true);
      message = "the waves so far are in " + escape_control_characters(path_.string());
    } catch (const std::exception& error) {
      message = error.what();
    }
    if (warn_) warn_(message);
  }

 private:
  void check_size() const {
    constexpr double kMinExtrapolationBytes = 1 << 19;
    constexpr std::uint64_t kMinExtrapolationSamples = 200;
    const auto size = static_cast<double>(format_->get_size());
    const double growth = size - static_cast<double>(first_size_);
    const bool can_extrapolate =
        growth > kMinExtrapolationBytes && sample_count_ > kMinExtrapolationSamples;
    const double expected =
        can_extrapolate ? growth / static_cast<double>(sample_count_) * expected_sample_count_ : 0;
    if (size <= limit_ && expected <= limit_) return;
    throw TraceTooLargeError(fmt::format(
        "{}: the waves would take {}more than the {} {}; {}",
        escape_control_characters(path_.string()),
        expected > limit_ ? "about " + format_mib(expected) + ", " : "", format_mib(limit_),
        is_disk_limited_ ? "that the disk can spare" : "that " + limit_name_ + " allows",
        size_hint_));
  }

  fs::path path_;
  std::string limit_name_;
  std::function<void(std::string_view)> warn_;
  OutputFile file_;
  bool is_regular_;
  std::vector<Probe> probes_;
  std::string size_hint_;
  double expected_sample_count_;
  double limit_;
  bool is_disk_limited_ = false;
  std::unique_ptr<TraceFormat> format_;
  ChangeDetector change_detector_;
  bool is_recoverable_ = false;
  std::uint64_t sample_count_ = 0;
  std::uint64_t first_size_ = 0;
  std::uint64_t first_time_ = 0;
  std::uint64_t view_end_ = 0;
  std::uint64_t last_time_ = 0;
  std::uint64_t end_time_ = 0;
};

TraceFile::TraceFile(const TraceRequest& request, std::vector<Probe> probes, std::string size_hint,
                     double expected_sample_count)
    : writer_(std::make_unique<Writer>(request, std::move(probes), std::move(size_hint),
                                       expected_sample_count)) {}

TraceFile::~TraceFile() { writer_->save_partial_trace(); }

void TraceFile::sample(std::uint64_t time, std::uint64_t duration) {
  writer_->sample(time, duration);
}
void TraceFile::finish() { writer_->finish(); }

}  // namespace pulsesim::logic
