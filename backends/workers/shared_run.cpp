#include "backends/workers/shared_run.h"

#include <iomanip>
#include <sstream>

#include "core/scenario/errors.h"
#include "core/scenario/scenario_file.h"

namespace locklab {

/// The memory holds this, then the rings, worker memories, sessions, and the settings as text.
struct alignas(EventRing) SharedRun::Top {
  Placement placement;
  std::atomic<bool> expiry;
  std::atomic<bool> failedOver;
  std::atomic<bool> halting;
  std::atomic<bool> failureClaimed;
  std::atomic<bool> failureWritten;
  bool isBadInput;
  std::array<char, 4096> failure;
};

namespace {

std::ostream& operator<<(std::ostream& out, const Address& address) {
  return out << std::quoted(address.host) << address.port << std::quoted(address.user)
             << std::quoted(address.password) << std::quoted(address.database) << address.isPrivate
             << std::quoted(address.folder);
}

std::istream& operator>>(std::istream& in, Address& address) {
  return in >> std::quoted(address.host) >> address.port >> std::quoted(address.user) >>
         std::quoted(address.password) >> std::quoted(address.database) >> address.isPrivate >>
         std::quoted(address.folder);
}

// In memory rather than on a command line, where other users could read it.
std::string settingsText(const RunHeader& header, const Addresses& addresses) {
  Scenario scenario = header.scenario;
  scenario.title.clear();
  std::ostringstream text;
  text << std::quoted(header.runId) << std::quoted(toToml(scenario)) << std::quoted(scenario.driver)
       << addresses.stock << addresses.replica;
  for (const Server server : header.lock.servers()) text << addresses.lock.at(server);
  if (scenario.script) text << std::quoted(scenario.script->file) << scenario.script->linesBefore;
  return text.str();
}

std::size_t sizeOfArrays(const Placement& placement) {
  return placement.threads() * sizeof(EventRing) +
         placement.workers * (sizeof(WorkerMemory) + sizeof(SessionSlot));
}

template <class Element, class Before>
std::span<Element> arrayAfter(std::span<Before> before, std::size_t count) {
  static_assert(alignof(Before) >= alignof(Element));
  return {reinterpret_cast<Element*>(before.data() + before.size()), count};
}

}  // namespace

SharedRun::SharedRun(const RunHeader& header, const Addresses& addresses)
    : SharedRun(header, addresses, settingsText(header, addresses)) {}

SharedRun::SharedRun(const RunHeader& header, Addresses addresses, const std::string& settings)
    : memory_(sizeof(Top) + sizeOfArrays(Placement::of(header.scenario)) + settings.size() + 1),
      header_(header),
      addresses_(std::move(addresses)) {
  top().placement = Placement::of(header.scenario);
  top().expiry = header.scenario.expiry;
  settings.copy(this->settings(), settings.size());
}

SharedRun::SharedRun(Descriptor memory) : memory_(std::move(memory)) {
  std::istringstream text{settings()};
  std::string toml;
  std::string driver;
  text >> std::quoted(header_.runId) >> std::quoted(toml) >> std::quoted(driver) >>
      addresses_.stock >> addresses_.replica;
  header_.scenario = parseScenario(toml, "the lab's scenario");
  header_.scenario.driver = driver;
  header_.lockNames = header_.scenario.lockNames();
  header_.lock = recipeOf(header_.scenario).lock;
  for (const Server server : header_.lock.servers()) text >> addresses_.lock[server];
  if (auto& script = header_.scenario.script)
    text >> std::quoted(script->file) >> script->linesBefore;
}

SharedRun::Top& SharedRun::top() const {
  return *reinterpret_cast<Top*>(memory_.data());
}

const Address& SharedRun::lockAddress(Server server) const {
  return failedOver() ? addresses_.replica : addresses_.lock.at(server);
}

const Placement& SharedRun::placement() const {
  return top().placement;
}

std::span<EventRing> SharedRun::rings() const {
  return arrayAfter<EventRing>(std::span{&top(), 1}, placement().threads());
}

std::span<WorkerMemory> SharedRun::workerMemories() const {
  return arrayAfter<WorkerMemory>(rings(), placement().workers);
}

std::span<SessionSlot> SharedRun::sessions() const {
  return arrayAfter<SessionSlot>(workerMemories(), placement().workers);
}

char* SharedRun::settings() const {
  return arrayAfter<char>(sessions(), 0).data();
}

std::atomic<bool>& SharedRun::expiry() const {
  return top().expiry;
}

std::atomic<bool>& SharedRun::failedOver() const {
  return top().failedOver;
}

std::atomic<bool>& SharedRun::halting() const {
  return top().halting;
}

void SharedRun::fail(std::string_view reason, bool isBadInput) const {
  if (top().failureClaimed.exchange(true)) return;
  reason.copy(top().failure.data(), top().failure.size() - 1);
  top().isBadInput = isBadInput;
  top().failureWritten = true;
}

void SharedRun::checkForFailure() const {
  if (!top().failureWritten) return;
  if (top().isBadInput) throw InputError(top().failure.data());
  throw SystemError(top().failure.data());
}

}  // namespace locklab
