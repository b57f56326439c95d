// Device memory, and copies.

#include <sys/mman.h>

#include "standin.h"

namespace standin {

// The fault `flip`: a bit is stuck at 1 in 64 words of whatever takes 1 MiB or more.
extern "C" void standin_written(int device, char* start, size_t size) {
  if (size >= (1 << 20) && has_fault(physical(device), "flip"))
    for (size_t word = 0; word < 64; word++) start[(512 << 10) + 8 * word] |= 0x10;
}

namespace {

constexpr int kOutOfMemory = 2, kNvlinkError = 220, kHost = -1;

struct Block {
  size_t size;
  int device;  // kHost: pinned host memory
};
auto& blocks = *new std::map<const char*, Block>;  // never destroyed: PyTorch calls in during exit
auto& used = *new std::map<int, size_t>;

const Block* block_at(const void* pointer) {
  Lock lock(mutex());
  auto after = blocks.upper_bound(static_cast<const char*>(pointer));
  if (after == blocks.begin()) return nullptr;
  --after;
  return pointer < after->first + after->second.size ? &after->second : nullptr;
}

size_t room(int device) {
  Lock lock(mutex());
  return memory() - held_by_others(physical(device)) - used[device];
}

int allocate(void** pointer, size_t size, int device) {
  Lock lock(mutex());
  if (device != kHost && size > room(device)) return kOutOfMemory;
  *pointer = mmap(nullptr, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (*pointer == MAP_FAILED) return kOutOfMemory;
  blocks[static_cast<char*>(*pointer)] = {size, device}, used[device] += size;
  return 0;
}

int release(void* pointer) {
  Lock lock(mutex());
  if (auto found = blocks.find(static_cast<char*>(pointer)); found != blocks.end())
    used[found->second.device] -= found->second.size, blocks.erase(found);
  return 0;  // the pages stay mapped, since a queued copy may still name them
}

// Where kernels compute nothing, large tensors are only ballast.
size_t most_bytes() { return computes() ? SIZE_MAX : 64 << 20; }

// What a planted fault makes of a direct copy between two GPUs; empty if the copy is sound.
Step spoiled_copy(int target, int source, void* to, size_t size) {
  auto either = [=](const char* fault) { return has_fault(target, fault) || has_fault(source, fault); };
  if (std::max(target, source) < setting("STANDIN_BAD_PEERS", 0)) return [=] { return memset(to, 0, size), true; };
  if (either("lost-copy")) return [] { return true; };
  return either("nvlink") ? failure(kNvlinkError) : either("hung-copy") ? Step(never) : Step();
}

int copy(void* to, const void* from, size_t size, Stream* stream) {
  const Block *target = block_at(to), *source = block_at(from);
  int to_device = target ? target->device : kHost, from_device = source ? source->device : kHost;
  if (size > most_bytes()) return sticky_error;
  if (to_device != from_device && to_device != kHost && from_device != kHost)
    if (Step step = spoiled_copy(physical(to_device), physical(from_device), to, size)) return push(stream, step);
  auto staged = std::make_shared<std::string>(static_cast<const char*>(from), source ? 0 : size);
  int error = push(stream, [=] {
    memmove(to, source ? from : staged->data(), size);
    return standin_written(to_device, static_cast<char*>(to), size), true;
  });
  return error || target ? error : drain(stream);  // a copy into pageable memory blocks the host
}

}  // namespace

extern "C" {

int cudaMalloc(void** pointer, size_t size) {
  return sticky_error.load() ?: context_error(current_device) ?: allocate(pointer, size, current_device);
}
int cudaHostAlloc(void** pointer, size_t size) { return allocate(pointer, size, kHost); }
int cudaFree(void* pointer) { return release(pointer); }
int cudaFreeHost(void* pointer) { return release(pointer); }
int cudaMemGetInfo(size_t* free, size_t* total) { return *free = room(current_device), *total = memory(), context_error(current_device); }
int cudaPointerGetAttributes(int* attributes, const void* pointer) {
  const Block* block = block_at(pointer);
  return attributes[0] = !block ? 0 : block->device == kHost ? 1 : 2, attributes[1] = block ? std::max(0, block->device) : 0, 0;
}
int cudaMemcpyAsync(void* to, const void* from, size_t size, int, void* stream) { return copy(to, from, size, stream_of(stream)); }
int cudaMemcpyPeerAsync(void* to, int, const void* from, int, size_t size, void* stream) { return copy(to, from, size, stream_of(stream)); }
int cudaMemcpy(void* to, const void* from, size_t size) { return copy(to, from, size, stream_of(nullptr)) ?: drain(stream_of(nullptr)); }
int cudaMemsetAsync(void* to, int value, size_t size, void* stream) {
  return push(stream_of(stream), [=] { return memset(to, value, std::min(size, most_bytes())), true; });
}

}  // extern "C"
}  // namespace standin
