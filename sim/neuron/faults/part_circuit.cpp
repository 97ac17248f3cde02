#include "sim/neuron/faults/part_circuit.h"

#include <zlib.h>

#include <stdexcept>

namespace pulsesim {
std::map<std::string, std::string_view> gate_netlists();  // generated
}

namespace pulsesim::neuron {
namespace {

std::string decompress_netlist(std::string_view gzip) {
  std::size_t size = 0;  // gzip's last four bytes, least significant first
  for (std::size_t index = 1; index <= 4; ++index) {
    size = size << 8 | static_cast<unsigned char>(gzip[gzip.size() - index]);
  }
  std::string text(size, '\0');
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(gzip.data()));
  stream.avail_in = gzip.size();
  stream.next_out = reinterpret_cast<Bytef*>(text.data());
  stream.avail_out = text.size();
  const bool is_complete =
      inflateInit2(&stream, MAX_WBITS + 16) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_complete) throw std::runtime_error("an embedded netlist is corrupt");
  return text;
}

}  // namespace

faults::Circuit load_part_circuit(const std::string& part) {
  logic::Netlist netlist = logic::parse_netlist(decompress_netlist(gate_netlists().at(part)));
  faults::CircuitOptions options;
  // In a chip, the cells outside every block are its address decoder and read multiplexer.
  if (netlist.inputs.contains("rw_i")) options.top_block = "port";
  return faults::Circuit(std::move(netlist), options);
}

}  // namespace pulsesim::neuron
