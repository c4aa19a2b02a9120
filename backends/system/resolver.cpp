#include "backends/system/resolver.h"

#include <netdb.h>

#include <future>
#include <thread>

#include "core/scenario/errors.h"

namespace locklab {
namespace {

int lookUp(const std::vector<std::string>& hosts, int flags) {
  int error = 0;
  for (const std::string& host : hosts) {
    const addrinfo hints{.ai_flags = flags, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    error = getaddrinfo(host.c_str(), nullptr, &hints, &found);
    if (error != 0) continue;
    freeaddrinfo(found);
    break;
  }
  return error;
}

}  // namespace

std::string checkNames(const std::vector<std::string>& hosts, Duration patience,
                       const std::function<bool()>& wantsStop) {
  if (lookUp(hosts, AI_NUMERICHOST) == 0) return {};
  std::packaged_task<int()> task{[hosts] { return lookUp(hosts, 0); }};
  std::future<int> error = task.get_future();
  std::thread{std::move(task)}.detach();
  for (constexpr Duration step = 20ms; error.wait_for(step) != std::future_status::ready;
       patience -= step) {
    if (wantsStop()) return {};
    if (patience <= 0s) return Error::tr("the name server is silent");
  }
  const int code = error.get();
  return code == 0 ? "" : gai_strerror(code);
}

}  // namespace locklab
