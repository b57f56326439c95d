// NCCL. Ranks meet in files under $STANDIN_DIR, and pass real bytes through them.
//
// A collective ends when all members have reached it with the same operation and size, and else never.

#include <fcntl.h>
#include <signal.h>
#include <strings.h>
#include <sys/mman.h>

#include <random>

#include "standin.h"

namespace standin {
namespace {

constexpr int kSystemError = 2, kInvalidUsage = 5, kRemoteError = 6;

int nccl_version() { return setting("STANDIN_NCCL_VERSION", 22105); }

// The most bytes that a call moves. The files are sparse, so only those that it does move take room.
size_t payload() { return computes() ? 512 << 20 : 256 << 10; }

// ---- Communicators

struct Post {
  std::atomic<uint64_t> seq, taken;
  uint64_t kind, bytes;
};
struct Seat {
  std::atomic<int> pid, left;
  size_t host;
  int gpu;
  std::atomic<uint64_t> splits;
  int colors[64][2];
};
struct UniqueId {
  char name[128];
};
struct Comm {
  std::string name;
  int rank, size, device;
  Seat* seats;
  Post* posts;  // a row for each rank: a post for each receiver, and two that its collectives use in turn
  char* payloads;
  std::string fault;  // of the link that it uses
  uint64_t seq = 0;
  std::map<int, uint64_t> sent, received;
  std::atomic<int> pending{0}, aborted{0}, error{0};

  Post& mail(int sender, int receiver) { return posts[sender * (size + 2) + receiver]; }
  Post& turn(int member, uint64_t seq) { return mail(member, size + seq % 2); }
  char* data(Post& post) { return payloads + (&post - posts) * payload(); }
  bool is_neighbour(int peer) { return peer != rank && seats[peer].host == seats[rank].host; }
};

// The FAULT of STANDIN_BAD_LINK=PATH:FAULT, if this communicator takes that path.
std::string link_fault(Comm& comm) {
  int neighbours = 0;
  for (int peer = 0; peer < comm.size; peer++) neighbours += comm.is_neighbour(peer);
  std::string planted = text("STANDIN_BAD_LINK"), path = planted.substr(0, planted.find(':'));
  bool takes = path == "all" || (path == "p2p" && neighbours && !setting("NCCL_P2P_DISABLE", 0)) ||
               (path == "net" && neighbours + 1 < comm.size && !setting("NCCL_IB_DISABLE", 0));
  return takes ? planted.substr(path.size() + 1) : "";
}

char last_error[256];

// The wording is that of NCCL's init.cc and debug.cc. The line numbers are those of 2.21.5, 2.27.7 and 2.30.7.
int refuse_shared_gpu(Comm& comm, int peer) {
  bool is_new = nccl_version() >= 23000, has_time = nccl_version() >= 22600;
  std::string message = is_new ? "Multiple Ranks are using the same GPU/Partition. Set NCCL_MULTI_RANK_GPU_ENABLE=1 to enable this configuration."
                               : format("Duplicate GPU detected : rank %d and rank %d both on CUDA device %x", comm.rank, peer, bus(physical(comm.device)) << 12);
  strcpy(last_error, message.c_str());
  char stamp[32] = "";
  if (time_t now = time(nullptr); has_time) strftime(stamp, sizeof stamp, "[%F %T] ", localtime(&now));
  const char* place = is_new ? "1057 (initTransportsRank)" : has_time ? "737" : "943";
  for (const char* level : {"WARN", "INFO", "TRACE"})
    if (!strcasecmp(text("NCCL_DEBUG").c_str(), level))
      dprintf(1, "\n%s%s:%d:%d [%d] init.cc:%s NCCL WARN %s\n", stamp, host_name().c_str(), getpid(), gettid(), comm.device, place, last_error);
  return kInvalidUsage;
}

int join(Comm** joined, const std::string& name, int size, int rank, int device) {
  size_t posts = size_t(size) * (size + 2), bytes = size * sizeof(Seat) + posts * (sizeof(Post) + payload());
  std::string path = std::string(getenv("STANDIN_DIR") ?: "/tmp") + "/" + name;
  int file = open(path.c_str(), O_RDWR | O_CREAT, 0600);
  if (file < 0 || ftruncate(file, bytes)) perror("stand-in"), abort();
  auto* seats = static_cast<Seat*>(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
  close(file), madvise(seats, bytes, MADV_RANDOM);  // else each first touch reads megabytes of the file's holes
  seats[rank].host = std::hash<std::string>{}(host_name()), seats[rank].gpu = physical(device), seats[rank].pid = getpid();
  for (int peer = 0; peer < size; peer++)
    while (!seats[peer].pid) nap();
  unlink(path.c_str());
  auto* first = reinterpret_cast<Post*>(seats + size);
  auto* comm = new Comm{name, rank, size, device, seats, first, reinterpret_cast<char*>(first + posts)};
  for (int member = 0; member < size; member++)
    for (int peer = 0; peer < size; peer++) {
      bool is_shared = peer != member && seats[peer].host == seats[member].host && seats[peer].gpu == seats[member].gpu;
      // Before 2.30, a rank looks only at its own GPU.
      if (is_shared && (member == rank || nccl_version() >= 23000)) return *joined = nullptr, refuse_shared_gpu(*comm, peer);
    }
  return comm->fault = link_fault(*comm), *joined = comm, 0;
}

// ---- Calls

struct Call {
  Stream* stream;
  Step step;
};
thread_local int group_depth = 0;
thread_local std::vector<Call> group;

void launch() {
  std::map<Stream*, std::vector<Step>> by_stream;
  for (auto& call : std::exchange(group, {})) by_stream[call.stream].push_back(call.step);
  for (auto& [stream, steps] : by_stream)
    push(stream, [left = steps]() mutable { return std::erase_if(left, [](Step& step) { return step(); }), left.empty(); });
}

Step over_link(Comm* comm, Step step) {
  if (comm->fault == "hang") return never;
  if (comm->fault == "error") return [=] { return comm->error = kRemoteError, false; };
  if (comm->fault == "slow") return [=, waited = delay(300)] { return waited() && step(); };
  return step;
}

int issue(Comm* comm, void* stream, Step call) {
  comm->pending++;
  Step step = over_link(comm, call);
  group.push_back({stream_of(stream, comm->device), [=] { return comm->aborted || step() ? comm->pending--, true : false; }});
  if (!group_depth) launch();
  return 0;
}

// A link that corrupts flips the highest bit of the exponent in some 64 floats, evenly spread.
void contribute(Comm* comm, Post& post, const void* from, size_t bytes) {
  char* data = static_cast<char*>(memcpy(comm->data(post), from, bytes));
  if (comm->fault == "corrupt")
    for (size_t at = 3; at < bytes; at += std::max(size_t{4}, bytes / 256 * 4)) data[at] ^= 0x40;
}

size_t width(int type) { return std::vector<size_t>{1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1}[type]; }

// Posts this rank's bytes, and calls `finish` with everyone's once all members have posted the same call.
int collective(Comm* comm, void* stream, uint64_t kind, const void* from, size_t bytes,
               std::function<void(const std::vector<const char*>&)> finish) {
  uint64_t seq = ++comm->seq;
  return issue(comm, stream, [=] {
    Post& own = comm->turn(comm->rank, seq);
    if (comm->turn(comm->rank, seq - 1).taken != seq - 1) return false;
    if (own.seq != seq) {
      if (from && bytes <= payload()) contribute(comm, own, from, bytes);
      own.kind = kind, own.bytes = bytes, own.seq = seq;
    }
    std::vector<const char*> parts;
    for (int peer = 0; peer < comm->size; peer++) {
      Post& post = comm->turn(peer, seq);
      if (post.seq != seq || post.kind != kind || post.bytes != bytes) return false;
      parts.push_back(comm->data(post));
    }
    if (bytes <= payload()) finish(parts);
    return own.taken = seq, true;
  });
}

template <typename T>
void fold(void* to, const std::vector<const char*>& parts, size_t first, size_t count, int op) {
  T* all = static_cast<T*>(memcpy(to, parts[0] + first * sizeof(T), count * sizeof(T)));
  auto combine = [&](auto with) {
    for (size_t peer = 1; peer < parts.size(); peer++)
      std::transform(all, all + count, reinterpret_cast<const T*>(parts[peer]) + first, all, with);
  };
  if (op == 1) combine(std::multiplies<T>());
  else if (op == 2) combine(std::ranges::max);
  else if (op == 3) combine(std::ranges::min);
  else combine(std::plus<T>());
  if (op == 4) std::transform(all, all + count, all, [&](T sum) { return sum / T(parts.size()); });
}

void reduce(void* to, const std::vector<const char*>& parts, size_t first, size_t count, int type, int op) {
  auto* typed = type <= 1 ? fold<uint8_t> : type <= 3 ? fold<int32_t> : type <= 5 ? fold<int64_t>
              : type == 7 ? fold<float> : type == 8 ? fold<double> : nullptr;  // half precision is left as it is
  if (typed) typed(to, parts, first, count, op);
}

}  // namespace

extern "C" {

int ncclGetVersion(int* version) { return *version = nccl_version(), 0; }
const char* ncclGetErrorString(int code) {
  // PyTorch itself sets this one, on a communicator that it has aborted.
  if (code == kSystemError) return "unhandled system error (run with NCCL_DEBUG=INFO for details)";
  if (code == kInvalidUsage) return "invalid usage (run with NCCL_DEBUG=WARN for details)";
  return code == kRemoteError ? "remote process exited or there was a network error" : "no error";
}
const char* ncclGetLastError() { return last_error; }
int ncclGetUniqueId(UniqueId* id) {
  *id = {};
  return snprintf(id->name, sizeof id->name, "comm-%x-%x", getpid(), std::random_device{}()), 0;
}
int ncclCommInitRank(Comm** comm, int size, UniqueId id, int rank) { return join(comm, id.name, size, rank, current_device); }
int ncclCommInitRankConfig(Comm** comm, int size, UniqueId id, int rank) { return ncclCommInitRank(comm, size, id, rank); }
int ncclCommInitRankScalable(Comm** comm, int size, int rank, int, UniqueId* ids) { return ncclCommInitRank(comm, size, *ids, rank); }
int ncclCommSplit(Comm* parent, int color, int key, Comm** child) {
  Seat& own = parent->seats[parent->rank];
  uint64_t split = own.splits;
  own.colors[split % 64][0] = color, own.colors[split % 64][1] = key, own.splits++;
  std::vector<std::pair<int, int>> members;
  for (int peer = 0; peer < parent->size; peer++) {
    while (parent->seats[peer].splits <= split) nap();
    if (int* said = parent->seats[peer].colors[split % 64]; said[0] == color) members.push_back({said[1], peer});
  }
  std::ranges::sort(members);
  int rank = std::ranges::find(members, std::pair{key, parent->rank}) - members.begin();
  std::string name = parent->name + "-" + std::to_string(split) + "-" + std::to_string(color);
  return color < 0 ? *child = nullptr, 0 : join(child, name, members.size(), rank, parent->device);
}
int ncclCommCount(Comm* comm, int* size) { return *size = comm->size, 0; }
int ncclCommUserRank(Comm* comm, int* rank) { return *rank = comm->rank, 0; }
int ncclCommAbort(Comm* comm) { return comm ? comm->aborted = comm->seats[comm->rank].left = 1, 0 : 0; }
int ncclCommFinalize(Comm* comm) {
  return await([&] { return !comm || !comm->pending; }), 0;
}
int ncclCommDestroy(Comm* comm) { return ncclCommFinalize(comm); }

// As over sockets, a waiting rank notices only a ring neighbour on another host that is gone.
int ncclCommGetAsyncError(Comm* comm, int* error) {
  *error = comm ? comm->error.load() : 0;
  if (!comm) return 0;
  for (int offset : {1, comm->size - 1}) {
    Seat& peer = comm->seats[(comm->rank + offset) % comm->size];
    bool gone = peer.left || kill(peer.pid, 0);
    if (setting("STANDIN_SOCKETS", 0) && comm->pending && gone && peer.host != comm->seats[comm->rank].host) *error = kRemoteError;
  }
  return 0;
}

int ncclGroupStart() { return group_depth++, 0; }
int ncclGroupEnd() { return --group_depth ? void() : launch(), 0; }

int ncclAllReduce(const void* from, void* to, size_t count, int type, int op, Comm* comm, void* stream) {
  return collective(comm, stream, 1, from, count * width(type), [=](auto& parts) { reduce(to, parts, 0, count, type, op); });
}
int ncclReduce(const void* from, void* to, size_t count, int type, int op, int root, Comm* comm, void* stream) {
  return collective(comm, stream, 2, from, count * width(type), [=](auto& parts) {
    if (comm->rank == root) reduce(to, parts, 0, count, type, op);
  });
}
int ncclReduceScatter(const void* from, void* to, size_t count, int type, int op, Comm* comm, void* stream) {
  return collective(comm, stream, 3, from, count * width(type) * comm->size,
                    [=](auto& parts) { reduce(to, parts, count * comm->rank, count, type, op); });
}
int ncclBroadcast(const void* from, void* to, size_t count, int type, int root, Comm* comm, void* stream) {
  size_t bytes = count * width(type);
  return collective(comm, stream, 4, from, bytes, [=](auto& parts) { memcpy(to, parts[root], bytes); });
}
int ncclBcast(void* buffer, size_t count, int type, int root, Comm* comm, void* stream) {
  return ncclBroadcast(buffer, buffer, count, type, root, comm, stream);
}
int ncclAllGather(const void* from, void* to, size_t count, int type, Comm* comm, void* stream) {
  size_t bytes = count * width(type);
  return collective(comm, stream, 5, from, bytes, [=](auto& parts) {
    for (size_t peer = 0; peer < parts.size(); peer++) memcpy(static_cast<char*>(to) + peer * bytes, parts[peer], bytes);
  });
}
int ncclGather(const void* from, void* to, size_t count, int type, int root, Comm* comm, void* stream) {
  size_t bytes = count * width(type);
  return collective(comm, stream, 6, from, bytes, [=](auto& parts) {
    for (size_t peer = 0; peer < parts.size() && comm->rank == root; peer++)
      memcpy(static_cast<char*>(to) + peer * bytes, parts[peer], bytes);
  });
}
int ncclAlltoAll(const void* from, void* to, size_t count, int type, Comm* comm, void* stream) {
  size_t bytes = count * width(type);
  return collective(comm, stream, 7, from, bytes * comm->size, [=](auto& parts) {
    for (size_t peer = 0; peer < parts.size(); peer++)
      memcpy(static_cast<char*>(to) + peer * bytes, parts[peer] + comm->rank * bytes, bytes);
  });
}

// A send ends when its receive has taken it, as one does that is too large for NCCL's buffers.
int ncclSend(const void* from, size_t count, int type, int peer, Comm* comm, void* stream) {
  Post& post = comm->mail(comm->rank, peer);
  return issue(comm, stream, [=, &post, seq = ++comm->sent[peer], bytes = count * width(type)] {
    if (post.taken == seq - 1 && post.seq != seq) contribute(comm, post, from, std::min(bytes, payload())), post.bytes = bytes, post.seq = seq;
    return post.taken >= seq;
  });
}
int ncclRecv(void* to, size_t count, int type, int peer, Comm* comm, void* stream) {
  Post& post = comm->mail(peer, comm->rank);
  return issue(comm, stream, [=, &post, seq = ++comm->received[peer], bytes = count * width(type)] {
    // torch.distributed.pipelining 2.9 greets its neighbours by sending 8 bytes and receiving 4, which NCCL lets pass.
    if (post.seq != seq || (post.bytes != bytes && std::max(post.bytes, bytes) > 8)) return false;
    return memcpy(to, comm->data(post), std::min(bytes, payload())), post.taken = seq, true;
  });
}

}  // extern "C"
}  // namespace standin
