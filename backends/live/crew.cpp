#include "backends/live/crew.h"

#include "backends/workers/worker_thread.h"

namespace locklab {

Crew::Crew(const SharedRun& run, std::size_t process, const std::string& program, EventLoop& loop)
    : placement_(run.placement()),
      channels_(placement_.threadsEach),
      hangUpWatch_(loop, [this](SocketWatch::Ready) { hungUp_ = true; }) {
  std::vector<int> inherited{run.descriptor().number()};
  for (Channel& channel : channels_) {
    std::tie(channel.labEnd, channel.workerEnd) = makeSocketPair();
    inherited.push_back(channel.workerEnd.number());
  }
  if (!program.empty()) {
    child_.emplace(ChildProcess::Plan{{program, std::to_string(process)}, inherited});
    for (Channel& channel : channels_) channel.workerEnd = {};
    // Workers never write to it, so it is readable only once they have gone.
    hangUpWatch_.await(channels_.front().labEnd.number(), SocketWatch::Ready::ToRead);
    return;
  }
  try {
    for (std::size_t i = 0; i < channels_.size(); ++i) {
      threads_.emplace_back([&run, i, this] { runWorkerThread(run, i, channels_[i].workerEnd); });
    }
  } catch (...) {
    dismiss();
    throw;
  }
}

Crew::~Crew() {
  dismiss();
}

void Crew::send(const Signal& signal) {
  channels_[placement_.threadOf(signal.worker) % channels_.size()].unsent.push_back(signal);
}

void Crew::flush() {
  for (Channel& channel : channels_) {
    std::span<const Signal> rest = channel.unsent;
    while (!rest.empty()) {
      const auto message = rest.first(std::min(rest.size(), signalsInAMessage));
      if (!sendMessage(channel.labEnd, std::as_bytes(message))) break;
      rest = rest.subspan(message.size());
    }
    channel.unsent.erase(channel.unsent.begin(), channel.unsent.end() - std::ssize(rest));
  }
}

void Crew::dismiss() {
  hangUpWatch_.forget();
  for (Channel& channel : channels_) channel.labEnd = {};
  if (child_) child_->resume();
}

}  // namespace locklab
