#include "sim/logic/lanes/x86_encoder.h"

#include <asmjit/x86.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <stdexcept>

namespace pulsesim::lanes {
namespace {

namespace x86 = asmjit::x86;

class ThrowingHandler : public asmjit::ErrorHandler {
  void handleError(asmjit::Error, const char* message, asmjit::BaseEmitter*) override {
    throw std::logic_error(std::string("cannot encode a lane instruction: ") + message);
  }
};

// Registers under the System V calling convention. The buffer registers with short encodings are
// first.
constexpr x86::Gp kTable = x86::r13, kIterationCount = x86::r14, kOffset = x86::r15;
constexpr x86::Gp kTemporary = x86::rdi;
constexpr std::array kBufferRegisters{x86::rax, x86::rcx, x86::rdx, x86::rbx, x86::rsi, x86::rbp,
                                      x86::r8,  x86::r9,  x86::r10, x86::r11, x86::r12};
constexpr std::array kCalleeSaved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};

/// An 8-bit displacement reaches a window of this many bytes, whose middle a register points to.
/// Long programs run at the rate of instruction fetch, so short encodings matter.
constexpr std::int32_t kWindowSize = 256;

/// A buffer, and the index of a window in it.
using Window = std::pair<BufferId, std::int32_t>;

constexpr std::int32_t get_center(Window window) {
  return kWindowSize * window.second + kWindowSize / 2;
}

class X86Encoder {
 public:
  X86Encoder(asmjit::CodeHolder& code, InstructionSet set, std::span<const BufferLayout> layouts)
      : assembler_(&code),
        is_avx512_(set == InstructionSet::kAvx512),
        word_size_(get_lane_count(set) / 8),
        layouts_(layouts),
        pool_(assembler_.newLabel()) {}

  /// Returns the size of the instructions in bytes.
  std::size_t encode(const Allocation& allocation) {
    for (const x86::Gp& reg : kCalleeSaved) assembler_.push(reg);
    assembler_.mov(kTable, x86::rdi);
    assembler_.mov(kIterationCount, x86::rsi);
    assembler_.mov(kTemporary, x86::rdx);
    assembler_.xor_(kOffset, kOffset);
    pin_buffers(allocation);

    const asmjit::Label loop = assembler_.newLabel();
    assembler_.align(asmjit::AlignMode::kCode, 32);
    assembler_.bind(loop);
    for (const Instruction& instruction : allocation.instructions) {
      encode_instruction(instruction);
      if (instruction.accesses_memory()) prefetch_next_iteration(instruction.address);
    }
    for (const auto& [window, reg] : pinned_) {
      if (get_stride(window.first) != 0) assembler_.add(reg, get_stride(window.first));
    }
    if (offset_stride_ != 0) assembler_.add(kOffset, offset_stride_);
    assembler_.dec(kIterationCount);
    assembler_.jnz(loop);
    for (std::size_t k = kCalleeSaved.size(); k-- > 0;) assembler_.pop(kCalleeSaved[k]);
    assembler_.vzeroupper();
    assembler_.ret();

    const std::size_t byte_count = assembler_.offset();
    assembler_.align(asmjit::AlignMode::kZero, 64);
    assembler_.bind(pool_);
    for (const std::uint64_t limb : allocation.constants)
      assembler_.embedUInt64(limb, word_size_ / 8);
    return byte_count;
  }

 private:
  BufferLayout get_layout(BufferId buffer) const {
    return buffer < layouts_.size() ? layouts_[buffer] : BufferLayout{};
  }

  std::int32_t to_bytes(BufferId buffer, std::size_t element_count) const {
    const std::size_t bytes = element_count * (get_layout(buffer).is_broadcast ? 8 : word_size_);
    if (!std::in_range<std::int32_t>(bytes)) throw std::length_error("a lane buffer exceeds 2 GB");
    return static_cast<std::int32_t>(bytes);
  }

  std::int32_t get_stride(BufferId buffer) const {
    return to_bytes(buffer, get_layout(buffer).stride);
  }

  static x86::Mem get_table_entry(BufferId buffer) {
    return x86::qword_ptr(kTable, static_cast<std::int32_t>(8 * buffer));
  }

  std::int32_t get_offset(WordAddress address) const {
    return to_bytes(address.buffer, address.index * get_layout(address.buffer).pitch);
  }

  /// Gives registers to the spill area, which arrives in kTemporary, then to the first window of
  /// the most used buffers, then to the most used other windows.
  void pin_buffers(const Allocation& allocation) {
    constexpr std::size_t kBufferPriority = 1UZ << 40;
    constexpr std::size_t kMinWindowUseCount = 16;
    std::map<Window, std::size_t> priorities;
    for (const Instruction& instruction : allocation.instructions) {
      const BufferId buffer = instruction.address.buffer;
      if (!instruction.accesses_memory() || buffer == kConstantPool) continue;
      ++priorities.try_emplace({buffer, 0}, kBufferPriority * (buffer == kSpillBuffer ? 2 : 1))
            .first->second;
      // AVX-512 scales its displacements by the word size, so it needs no further windows.
      const std::int32_t window = get_offset(instruction.address) / kWindowSize;
      if (window > 0 && !is_avx512_) ++priorities[{buffer, window}];
    }
    for (const x86::Gp& reg : kBufferRegisters) {
      const auto best = std::ranges::max_element(priorities, {}, [](auto e) { return e.second; });
      if (best == priorities.end() || best->second < kMinWindowUseCount) break;
      const Window window = priorities.extract(best).key();
      pinned_.emplace(window, reg);
      if (window.first == kSpillBuffer) {
        assembler_.mov(reg, kTemporary);
      } else {
        assembler_.mov(reg, get_table_entry(window.first));
      }
      assembler_.add(reg, get_center(window));
    }
    for (const auto& [window, priority] : priorities) {
      if (window.second == 0) offset_stride_ = std::gcd(offset_stride_, get_stride(window.first));
    }
  }

  x86::Mem resolve(WordAddress address) {
    const std::int32_t offset = get_offset(address);
    if (address.buffer == kConstantPool) return x86::ptr(pool_, offset);
    for (const std::int32_t window : {offset / kWindowSize, 0}) {
      const auto found = pinned_.find({address.buffer, window});
      if (found != pinned_.end()) return x86::ptr(found->second, offset - get_center(found->first));
    }
    const std::int32_t stride = get_stride(address.buffer);
    if (std::exchange(temporary_buffer_, address.buffer) != address.buffer) {
      if (stride == 0 || stride == offset_stride_) {
        assembler_.mov(kTemporary, get_table_entry(address.buffer));
      } else {
        assembler_.imul(kTemporary, kOffset, stride / offset_stride_);
        assembler_.add(kTemporary, get_table_entry(address.buffer));
      }
    }
    return stride != 0 && stride == offset_stride_ ? x86::ptr(kTemporary, kOffset, 0, offset)
                                                   : x86::ptr(kTemporary, offset);
  }

  /// Emits one prefetch for each cache line.
  void prefetch_next_iteration(WordAddress address) {
    if (!get_layout(address.buffer).is_prefetched) return;
    if (!prefetched_lines_.emplace(address.buffer, get_offset(address) / 64).second) return;
    assembler_.prefetcht0(resolve(address).cloneAdjusted(get_stride(address.buffer)));
  }

  asmjit::InstId select_mnemonic(Opcode opcode) const {
    namespace Id = x86::Inst;
    switch (opcode) {
      case Opcode::kAnd:
        return is_avx512_ ? Id::kIdVpandq : Id::kIdVpand;
      case Opcode::kOr:
        return is_avx512_ ? Id::kIdVporq : Id::kIdVpor;
      case Opcode::kXor:
        return is_avx512_ ? Id::kIdVpxorq : Id::kIdVpxor;
      case Opcode::kAndNot:
        return is_avx512_ ? Id::kIdVpandnq : Id::kIdVpandn;
      case Opcode::kTernary:
        return is_avx512_ ? Id::kIdVpternlogq : throw std::logic_error("AVX2 has no ternary logic");
      case Opcode::kAdd:
        return Id::kIdVpaddq;
      case Opcode::kSubtract:
        return Id::kIdVpsubq;
      case Opcode::kMultiplyLow:
        return Id::kIdVpmuludq;
      case Opcode::kShiftLeft:
        return Id::kIdVpsllq;
      case Opcode::kShiftRight:
        return Id::kIdVpsrlq;
      case Opcode::kLoad:
      case Opcode::kConstant:
      case Opcode::kStore:
        break;
    }
    return is_avx512_ ? Id::kIdVmovdqu64 : Id::kIdVmovdqu;
  }

  void encode_instruction(const Instruction& instruction) {
    const auto to_operand = [&](std::uint8_t reg) -> asmjit::Operand {
      if (reg == Instruction::kMemory) return resolve(instruction.address);
      if (is_avx512_) return x86::zmm(reg);
      return x86::ymm(reg);
    };
    const Opcode opcode = instruction.opcode;
    const asmjit::InstId id = select_mnemonic(opcode);
    const asmjit::Operand destination = to_operand(instruction.destination);
    const asmjit::Imm immediate(instruction.immediate);
    auto [a, b, c] = instruction.sources;
    if (opcode == Opcode::kLoad) {
      const bool is_broadcast = get_layout(instruction.address.buffer).is_broadcast;
      assembler_.emit(is_broadcast ? asmjit::InstId{x86::Inst::kIdVpbroadcastq} : id, destination,
                      resolve(instruction.address));
    } else if (opcode == Opcode::kStore) {
      assembler_.emit(id, resolve(instruction.address), to_operand(a));
    } else if (opcode == Opcode::kTernary) {
      assembler_.emit(id, destination, to_operand(b), to_operand(c), immediate);
    } else if (opcode == Opcode::kShiftLeft || opcode == Opcode::kShiftRight) {
      assembler_.emit(id, destination, to_operand(a), immediate);
    } else if (opcode == Opcode::kOr && a == b) {
      assembler_.emit(select_mnemonic(Opcode::kLoad), destination, to_operand(a));
    } else {
      // The two-byte VEX prefix needs a last source below 8.
      if (opcode <= Opcode::kXor && b != Instruction::kMemory && b > a) std::swap(a, b);
      assembler_.emit(id, destination, to_operand(a), to_operand(b));
    }
  }

  x86::Assembler assembler_;
  bool is_avx512_;
  std::size_t word_size_;
  std::span<const BufferLayout> layouts_;
  asmjit::Label pool_;
  std::map<Window, x86::Gp> pinned_;
  std::set<std::pair<BufferId, std::int32_t>> prefetched_lines_;
  std::int32_t offset_stride_ = 0;            // kOffset is the iteration index times this
  std::optional<BufferId> temporary_buffer_;  // the one that kTemporary points to
};

}  // namespace

MachineCode encode_x86(const Allocation& allocation, InstructionSet set,
                       std::span<const BufferLayout> layouts) {
  static const auto runtime = std::make_shared<asmjit::JitRuntime>();  // thread-safe
  ThrowingHandler handler;
  asmjit::CodeHolder code;
  code.init(asmjit::Environment(asmjit::Arch::kX64));
  code.setErrorHandler(&handler);
  const std::size_t byte_count = X86Encoder(code, set, layouts).encode(allocation);
  void* entry_point = nullptr;
  if (const asmjit::Error error = runtime->add(&entry_point, &code); error != asmjit::kErrorOk) {
    throw std::runtime_error(
        std::string("cannot allocate executable memory (PULSESIM_ISA=portable needs none): ") +
        asmjit::DebugUtils::errorAsString(error));
  }
  return {{entry_point, [owner = runtime](void* memory) { owner->release(memory); }}, byte_count};
}

}  // namespace pulsesim::lanes
