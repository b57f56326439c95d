// Kernels. PyTorch's own only take their place in a stream; kernels.py queues the arithmetic behind them.

#include "standin.h"

namespace standin {
namespace {

constexpr int kNoKernelImage = 209, kLaunchFailure = 719;

thread_local void* launch_stream;
std::atomic<int> running{0};
std::atomic<bool> is_loaded{false}, is_stopped{false};

int launch(int device, Stream* stream, Step work) {
  int gpu = physical(device);
  if (has_fault(gpu, "old")) return launch_error = kNoKernelImage;
  if (has_fault(gpu, "slow-start") && !is_loaded.exchange(true)) std::this_thread::sleep_for(std::chrono::seconds(8));
  return push(stream, has_fault(gpu, "hang") ? Step(never) : has_fault(gpu, "error") ? failure(kLaunchFailure) : work);
}

}  // namespace

extern "C" {

unsigned __cudaPushCallConfiguration(uint64_t, unsigned, uint64_t, unsigned, size_t, void* stream) { return launch_stream = stream, 0; }
int __cudaLaunchKernel() {
  return launch(current_device, stream_of(launch_stream), [] { return true; });
}
int cudaLaunchKernel() { return __cudaLaunchKernel(); }

void standin_hang_kernel(void* stream) { push(stream_of(stream), never); }
void standin_delay(int device, void* stream, int milliseconds) { push(stream_of(stream, device), delay(milliseconds)); }

// Calls `compute(number)` when the stream gets there. That takes Python's lock, so it runs in a thread without ours.
void standin_compute(int device, void* stream, void (*compute)(int), int number) {
  auto is_done = std::make_shared<std::atomic<bool>>(false);
  launch(device, stream_of(stream, device), [=, is_begun = false]() mutable {
    if (is_stopped && !is_begun) return true;
    if (!std::exchange(is_begun, true))
      running++, std::thread([=] { compute(number), *is_done = true, advance(), running--; }).detach();
    return is_done->load();
  });
}

// Python must not be called while it exits.
void standin_stop_computing() {
  mutex().lock(), is_stopped = true, mutex().unlock();
  while (running) nap();
}

}  // extern "C"
}  // namespace standin
