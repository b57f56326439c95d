// A stand-in for the CUDA runtime and NCCL, just deep enough that PyTorch's own CUDA build runs without a GPU.
//
// "Device" memory is host memory. Streams are queues that one thread works off, so the host runs ahead and blocks as it
// does on a GPU. This is what the parts share.

#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "host.h"

namespace standin {

using Clock = std::chrono::steady_clock;
using Lock = std::lock_guard<std::recursive_mutex>;
using Step = std::function<bool()>;  // tried again until it returns true

// ---- devices.cpp

extern std::atomic<int> sticky_error;
extern thread_local int current_device, launch_error;
int physical(int device);
int context_error(int device);  // why this process cannot use the device at all, or 0

// ---- streams.cpp

struct Stream;
std::recursive_mutex& mutex();
Stream* stream_of(void* handle, int device = current_device);
int push(Stream* stream, Step step);
int drain(Stream* stream);
void advance();
void nap();
void spin_or_nap();
int await(const std::function<bool()>& ready, void (*pause)() = spin_or_nap);

inline bool never() { return false; }
inline Step failure(int code) {
  return [=] { return sticky_error = code, false; };
}
inline Step delay(int milliseconds) {
  return [=, end = Clock::time_point{}]() mutable {
    if (end == Clock::time_point{}) end = Clock::now() + std::chrono::milliseconds(milliseconds);
    return Clock::now() >= end;
  };
}

}  // namespace standin
