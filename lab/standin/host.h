// The machine that the stand-in plays, as the environment describes it. docs/lab.md lists the variables.
//
// A `gpu` is a physical index, as nvidia-smi's. A `device` is an ordinal of CUDA's.

#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

namespace standin {

inline std::string text(const char* name) { return getenv(name) ?: ""; }
inline int setting(const char* name, int otherwise) { return getenv(name) ? atoi(getenv(name)) : otherwise; }

inline std::vector<std::string> split(const std::string& list) {
  std::vector<std::string> items;
  std::istringstream stream(list);
  for (std::string item; std::getline(stream, item, ',');) items.push_back(item);
  return items;
}

template <typename... Values>
std::string format(const char* pattern, Values... values) {
  char line[512];
  return snprintf(line, sizeof line, pattern, values...), line;
}

inline std::string host_name() {
  char name[256] = "";
  return gethostname(name, sizeof name), getenv("SLURMD_NODENAME") ?: name;
}

inline bool computes() {
  static const bool does = setting("STANDIN_COMPUTE", 1);
  return does;
}

inline int gpus() { return setting("STANDIN_GPUS", 8); }
inline int bus(int gpu) { return 16 * gpu + 24; }
inline std::string uuid(int gpu) { return format("GPU-%02x000000-0000-0000-0000-000000000000", gpu + 1); }
constexpr char kName[] = "Stand-in GPU";

inline bool has_fault(int gpu, const char* fault) {
  const char* planted = getenv("STANDIN_BAD_GPU");
  return planted && format(",%s,", planted).find(format(",%d:%s,", gpu, fault)) != std::string::npos;
}

// What kernels write takes real memory, so GPUs that compute are small.
inline size_t memory() { return size_t(setting("STANDIN_MEMORY", computes() ? 4 << 10 : 80 << 10)) << 20; }
inline size_t held_by_others(int gpu) {
  if (has_fault(gpu, "full")) return memory();
  return has_fault(gpu, "held") ? memory() / 4 * 3 : has_fault(gpu, "busy") ? 300 << 20 : 0;
}
inline int capability(int gpu) { return has_fault(gpu, "old") ? 35 : 80; }

}  // namespace standin
