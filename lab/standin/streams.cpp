// Streams and events.

#include <deque>

#include "standin.h"

namespace standin {

struct Stream {
  int device;
  std::deque<Step> queue;
  uint64_t pushed = 0, done = 0;
};

namespace {

constexpr size_t kLaunchQueue = 1000;
constexpr int kNotReady = 600, kDisableTiming = 2;

struct Event {
  bool is_timed;
  Stream* stream = nullptr;
  uint64_t ticket = 0;
  Clock::time_point reached;
  bool passed() const { return !stream || stream->done >= ticket; }
};
struct State {
  std::recursive_mutex mutex;
  std::deque<Stream> streams;
  std::map<int, Stream*> defaults;  // by device
  bool working = false;
};
State& state = *new State;  // never destroyed: PyTorch calls in during exit
std::atomic<Clock::time_point> last_progress{Clock::now()};

}  // namespace

std::recursive_mutex& mutex() { return state.mutex; }

Stream* stream_of(void* handle, int device) {
  if (uintptr_t(handle) > 2) return static_cast<Stream*>(handle);
  Lock lock(state.mutex);
  Stream*& stream = state.defaults[device];
  return stream ?: stream = &state.streams.emplace_back(device);
}

void advance() {
  Lock lock(state.mutex);
  for (bool moved = true; moved;) {
    moved = false;
    for (auto& stream : state.streams)
      for (; !sticky_error && !stream.queue.empty() && stream.queue.front()(); moved = true)
        stream.queue.pop_front(), stream.done++;
    if (moved) last_progress = Clock::now();
  }
}

// A rank that has been stuck for a while polls slowly, so that many hung jobs can share a small machine.
void nap() {
  bool stuck = Clock::now() - last_progress.load() > std::chrono::milliseconds(500);
  std::this_thread::sleep_for(std::chrono::milliseconds(stuck ? 40 : 2));
}

// With STANDIN_SPIN=1 the host waits as CUDA does by default, at the cost of a core for each rank that waits.
void spin_or_nap() {
  static const bool spins = setting("STANDIN_SPIN", 0);
  if (!spins) return nap();
  for (auto end = Clock::now() + std::chrono::milliseconds(2); Clock::now() < end;) continue;
}

int await(const std::function<bool()>& ready, void (*pause)()) {
  for (;; pause()) {
    Lock lock(state.mutex);
    advance();
    if (sticky_error || ready()) return sticky_error;
  }
}

int push(Stream* stream, Step step) {
  if (int error = await([&] { return stream->queue.size() < kLaunchQueue; })) return error;
  Lock lock(state.mutex);
  stream->queue.push_back(std::move(step)), stream->pushed++;
  if (!std::exchange(state.working, true)) std::thread([] { await(never, nap); }).detach();
  if (computes()) advance();  // someone may be timing it
  return 0;
}

int drain(Stream* stream) {
  return await([&] { return stream->queue.empty(); });
}

extern "C" {

int cudaStreamCreate(void** stream) {
  Lock lock(state.mutex);
  return *stream = &state.streams.emplace_back(current_device), 0;
}
int cudaStreamCreateWithFlags(void** stream) { return cudaStreamCreate(stream); }
int cudaStreamCreateWithPriority(void** stream) { return cudaStreamCreate(stream); }
int cudaStreamSynchronize(void* stream) { return drain(stream_of(stream)); }
int cudaDeviceSynchronize() {
  auto is_done = [](Stream& each) { return each.device != current_device || each.queue.empty(); };
  return await([&] { return std::ranges::all_of(state.streams, is_done); });
}
int cudaStreamQuery(void* stream) {
  Lock lock(state.mutex);
  return sticky_error.load() ?: stream_of(stream)->queue.empty() ? 0 : kNotReady;
}
int cudaStreamIsCapturing(void*, int* status) { return *status = 0; }
int cudaStreamGetCaptureInfo(void*, int* status) { return *status = 0; }
int cudaStreamGetCaptureInfo_v2(void*, int* status) { return *status = 0; }

int cudaEventCreateWithFlags(Event** event, int flags) { return *event = new Event{computes() && !(flags & kDisableTiming)}, 0; }
int cudaEventCreate(Event** event) { return cudaEventCreateWithFlags(event, 0); }
int cudaEventRecord(Event* event, void* handle) {
  Stream* stream = stream_of(handle);
  if (event->is_timed) push(stream, [=] { return event->reached = Clock::now(), true; });
  Lock lock(state.mutex);
  return event->stream = stream, event->ticket = stream->pushed, sticky_error;
}
int cudaEventRecordWithFlags(Event* event, void* stream) { return cudaEventRecord(event, stream); }
int cudaEventQuery(Event* event) {
  Lock lock(state.mutex);
  return sticky_error.load() ?: event->passed() ? 0 : kNotReady;
}
int cudaEventSynchronize(Event* event) {
  return await([recorded = *event] { return recorded.passed(); });
}
int cudaStreamWaitEvent(void* stream, Event* event) {
  return push(stream_of(stream), [recorded = *event] { return recorded.passed(); });
}
int cudaEventElapsedTime(float* milliseconds, Event* start, Event* end) {
  std::chrono::duration<float, std::milli> elapsed = end->reached - start->reached;
  return *milliseconds = end->is_timed ? elapsed.count() : 1, 0;
}

}  // extern "C"
}  // namespace standin
