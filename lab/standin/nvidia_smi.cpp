// A program that answers nvidia-smi's queries in CSV. Like the real one, it ignores CUDA_VISIBLE_DEVICES.

#include <map>

#include "host.h"

using namespace standin;

namespace {

constexpr int kInvalidArgument = 2, kNotFound = 6, kOffTheBus = 15;  // exit codes, from its manual

struct Cell {
  std::string value, unit;
};
using Row = std::map<std::string, Cell>;

Cell mebibytes(size_t bytes) { return {std::to_string(bytes >> 20), " MiB"}; }
Cell bus_id(int gpu) { return {format("00000000:%02X:00.0", bus(gpu))}; }

Row gpu_row(int gpu) {
  bool reset = has_fault(gpu, "reset"), has_ecc = !reset && !has_fault(gpu, "old");
  Cell needs_reset{"[GPU requires reset]"}, unknown{"[N/A]"};
  return {
      {"index", {std::to_string(gpu)}},
      {"name", {kName}},
      {"uuid", {uuid(gpu)}},
      {"pci.bus_id", bus_id(gpu)},
      {"driver_version", {getenv("STANDIN_DRIVER") ?: "595.45.04"}},
      {"compute_cap", {format("%d.%d", capability(gpu) / 10, capability(gpu) % 10)}},
      {"compute_mode", {has_fault(gpu, "busy") ? "Exclusive_Process" : "Default"}},
      {"mig.mode.current", {"Disabled"}},
      {"gpu_recovery_action", {reset ? "Reset" : "None"}},
      {"pstate", reset ? needs_reset : Cell{"P0"}},
      {"temperature.gpu", reset ? needs_reset : Cell{"34"}},
      {"utilization.gpu", reset ? unknown : Cell{"0", " %"}},
      {"memory.total", mebibytes(memory())},
      {"memory.used", mebibytes(held_by_others(gpu))},
      {"memory.free", mebibytes(memory() - held_by_others(gpu))},
      {"ecc.errors.uncorrected.volatile.total", has_ecc ? Cell{has_fault(gpu, "ecc") ? "2" : "0"} : unknown},
  };
}

Row remapping_row(int gpu) {
  return {{"gpu_bus_id", bus_id(gpu)},
          {"gpu_uuid", {uuid(gpu)}},
          {"remapped_rows.pending", {has_fault(gpu, "remap") ? "1" : "0"}},
          {"remapped_rows.failure", {"0"}}};
}

Row process_row(int gpu) {
  return {{"gpu_bus_id", bus_id(gpu)},
          {"gpu_uuid", {uuid(gpu)}},
          {"pid", {std::to_string(4700 + gpu)}},
          {"process_name", {"python"}},
          {"used_memory", mebibytes(held_by_others(gpu))}};
}

int answer(Row (*row_of)(int), const std::vector<std::string>& fields, bool has_units) {
  for (auto& field : fields)
    if (!row_of(0).contains(field)) return printf("Field \"%s\" is not a valid field to query.\n\n", field.c_str()), kInvalidArgument;
  if (!gpus()) return puts("No devices were found"), kNotFound;
  int status = 0;
  for (int gpu = 0; gpu < gpus(); gpu++) {
    if (has_fault(gpu, "off-bus")) {
      printf("Unable to determine the device handle for GPU%d: 0000:%02X:00.0: Unknown Error\n", gpu, bus(gpu));
      status = kOffTheBus;
    } else if (row_of != process_row || held_by_others(gpu)) {
      Row row = row_of(gpu);
      std::string line;
      for (auto& field : fields) line += ", " + row[field].value + (has_units ? row[field].unit : "");
      puts(line.c_str() + 2);
    }
  }
  return status;
}

}  // namespace

int main(int count, char** arguments) {
  std::map<std::string, std::string> options;
  for (std::string argument : std::vector(arguments + 1, arguments + count))
    options[argument.substr(0, argument.find('='))] = argument.substr(argument.find('=') + 1);
  std::string form = options["--format"];
  const std::map<std::string, Row (*)(int)> queries{
      {"--query-gpu", gpu_row}, {"--query-remapped-rows", remapping_row}, {"--query-compute-apps", process_row}};
  for (auto& [query, row_of] : queries)
    if (options.size() == 2 && options.contains(query) && !options[query].empty() && form.starts_with("csv,noheader"))
      return answer(row_of, split(options[query]), !form.ends_with("nounits"));
  return puts("The stand-in answers only a query with --format=csv,noheader[,nounits]."), kInvalidArgument;
}
