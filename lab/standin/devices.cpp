// Which GPUs a process sees, what they are, and CUDA's errors.

#include <dlfcn.h>

#include "standin.h"

namespace standin {

std::atomic<int> sticky_error{0};
thread_local int current_device = 0, launch_error = 0;

namespace {

constexpr int kOutOfMemory = 2, kUnavailable = 46, kNoDevice = 100, kInvalidDevice = 101;

// CUDA numbers the GPUs that work. CUDA_VISIBLE_DEVICES chooses among those, up to its first entry that names none.
std::vector<int> enumerate() {
  std::vector<int> working, chosen;
  for (int gpu = 0; gpu < gpus(); gpu++)
    if (!has_fault(gpu, "off-bus") && !has_fault(gpu, "reset")) working.push_back(gpu);
  if (!getenv("CUDA_VISIBLE_DEVICES")) return working;
  for (auto& entry : split(text("CUDA_VISIBLE_DEVICES"))) {
    size_t before = chosen.size();
    for (size_t n = 0; n < working.size(); n++)
      if (entry == std::to_string(n) || entry == uuid(working[n])) chosen.push_back(working[n]);
    if (chosen.size() == before) break;
  }
  return chosen;
}

const std::vector<int>& visible() {
  static const auto& found = *new std::vector<int>(enumerate());
  return found;
}

bool exists(int device) { return device >= 0 && size_t(device) < visible().size(); }
int start_error() { return setting("STANDIN_START_ERROR", visible().empty() ? kNoDevice : 0); }

struct Error {
  int code;
  const char *name, *text;
};
constexpr Error kErrors[] = {
    {2, "cudaErrorMemoryAllocation", "out of memory"},
    {35, "cudaErrorInsufficientDriver", "CUDA driver version is insufficient for CUDA runtime version"},
    {46, "cudaErrorDevicesUnavailable", "CUDA-capable device(s) is/are busy or unavailable"},
    {100, "cudaErrorNoDevice", "no CUDA-capable device is detected"},
    {101, "cudaErrorInvalidDevice", "invalid device ordinal"},
    {209, "cudaErrorNoKernelImageForDevice", "no kernel image is available for execution on the device"},
    {214, "cudaErrorECCUncorrectable", "uncorrectable ECC error encountered"},
    {220, "cudaErrorNvlinkUncorrectable", "uncorrectable NVLink error detected during the execution"},
    {700, "cudaErrorIllegalAddress", "an illegal memory access was encountered"},
    {710, "cudaErrorAssert", "device-side assert triggered"},
    {711, "cudaErrorTooManyPeers", "peer mapping resources exhausted"},
    {719, "cudaErrorLaunchFailure", "unspecified launch failure"},
    {801, "cudaErrorNotSupported", "operation not supported"},
    {802, "cudaErrorSystemNotReady", "system not yet initialized"},
    {803, "cudaErrorSystemDriverMismatch", "system has unsupported display driver / cuda driver combination"},
};
Error error_of(int code) {
  auto found = std::ranges::find(kErrors, code, &Error::code);
  return found == std::end(kErrors) ? Error{code, "cudaErrorUnknown", "unknown error"} : *found;
}

int nothing() { return 0; }

}  // namespace

int physical(int device) { return exists(device) ? visible()[device] : -1; }

int context_error(int device) {
  if (!exists(device)) return kInvalidDevice;
  return has_fault(physical(device), "busy") ? kUnavailable : has_fault(physical(device), "full") ? kOutOfMemory : 0;
}

extern "C" {

void standin_cuda_error(int code) { sticky_error = code; }
int standin_has_fault(int device, const char* fault) { return has_fault(physical(device), fault); }

// ---- CUDA runtime

int cudaGetDeviceCount(int* count) { return *count = start_error() ? 0 : visible().size(), start_error(); }
int cudaGetDevice(int* device) { return *device = current_device, 0; }
int cudaSetDevice(int device) { return context_error(device) ?: (current_device = device, 0); }
int cudaDriverGetVersion(int* version) { return *version = start_error() == 35 ? 12020 : 13020, 0; }
int cudaRuntimeGetVersion(int* version) { return *version = 13000, 0; }
int cudaGetLastError() { return sticky_error.load() ?: std::exchange(launch_error, 0); }
int cudaPeekAtLastError() { return sticky_error.load() ?: launch_error; }
const char* cudaGetErrorString(int code) { return error_of(code).text; }
const char* cudaGetErrorName(int code) { return error_of(code).name; }

// The fields up to `minor` lie alike in CUDA 11 to 13. Any plausible number serves for the rest.
int cudaGetDeviceProperties(char* properties, int device) {
  if (!exists(device)) return kInvalidDevice;
  int gpu = physical(device), *words = reinterpret_cast<int*>(properties);
  memset(properties, 0, 384), std::fill(words + 96, words + 176, 1024);
  strcpy(properties, kName), properties[256] = char(gpu + 1);
  *reinterpret_cast<size_t*>(properties + 288) = memory(), *reinterpret_cast<size_t*>(properties + 296) = 49152;
  words[76] = 65536, words[77] = 32, words[80] = words[81] = words[82] = 1024, words[83] = 64;
  words[84] = INT32_MAX, words[85] = words[86] = 65535, words[90] = capability(gpu) / 10, words[91] = capability(gpu) % 10;
  return 0;
}
int cudaGetDeviceProperties_v2(char* properties, int device) { return cudaGetDeviceProperties(properties, device); }
int cudaDeviceGetAttribute(int* value, int, int) { return *value = 1024, 0; }
int cudaDeviceGetPCIBusId(char* id, int size, int device) { return snprintf(id, size, "0000:%02X:00.0", bus(physical(device))), 0; }
int cudaDeviceCanAccessPeer(int* can, int, int) { return *can = setting("STANDIN_PEER_ACCESS", 1), 0; }
int cudaDeviceEnablePeerAccess(int peer) {
  return has_fault(physical(peer), "peers-exhausted") || has_fault(physical(current_device), "peers-exhausted") ? 711 : 0;
}
int cudaDeviceGetStreamPriorityRange(int* least, int* most) { return *least = 0, *most = -5, 0; }
int cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks) { return *blocks = 1, 0; }
int cudaGetDriverEntryPoint(const char* name, void** function, uint64_t, int* found) {
  *function = dlsym(RTLD_DEFAULT, name) ?: reinterpret_cast<void*>(nothing);
  return found ? *found = 0 : 0;
}
int cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned, uint64_t flags, int* found) {
  return cudaGetDriverEntryPoint(name, function, flags, found);
}

// ---- Driver, NVML, cuBLAS and cuFFT: only what PyTorch and the checks read back

int cuInit() { return start_error() == 35 ? 0 : start_error(); }  // only the runtime finds a driver too old
int cuDeviceGetCount(int* count) { return *count = visible().size(), 0; }
int cuDeviceGet(int* device, int ordinal) { return *device = ordinal, 0; }
int cuDeviceGetName(char* name, int size) { return snprintf(name, size, "%s", kName), 0; }
int cuDeviceGetPCIBusId(char* id, int size, int device) { return cudaDeviceGetPCIBusId(id, size, device); }
int cuDevicePrimaryCtxGetState(int device, unsigned* flags, int* active) {
  return *flags = 0, *active = device == current_device && !context_error(device), 0;
}
int cuCtxGetCurrent(void** context) { return *context = &sticky_error, 0; }
int cuDriverGetVersion(int* version) { return cudaDriverGetVersion(version); }
int nvmlInit() { return 0; }  // with it, PyTorch counts GPUs without starting CUDA, and so may still fork
int nvmlDeviceGetCount_v2(int* count) { return *count = gpus(), 0; }
int nvmlDeviceGetComputeRunningProcesses(void*, unsigned* count) { return *count = 0; }
int cufftXtMakePlanMany(int, int, void*, void*, long, long, int, void*, long, long, int, long, size_t* workspace) { return *workspace = 0; }
int cublasCreate_v2(void** handle) { return *handle = new char, 0; }
int cublasLtCreate(void** handle) { return cublasCreate_v2(handle); }
int cublasLtMatmulAlgoGetHeuristic(void*, void*, void*, void*, void*, void*, void*, int, void*, int* found) { return *found = 1, 0; }

}  // extern "C"
}  // namespace standin
