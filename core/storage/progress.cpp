#include "core/storage/progress.h"

#include <algorithm>
#include <mutex>
#include <ranges>
#include <vector>

namespace planstep {
namespace {

std::mutex metersMutex;
/// Oldest first.
std::vector<const ProgressMeter*> meters;

}  // namespace

std::optional<Progress> progressOf(const std::stop_token& stop) {
    const std::scoped_lock lock(metersMutex);
    auto latestFirst = std::views::reverse(meters);
    const auto latest =
        std::ranges::find_if(latestFirst, [&](const ProgressMeter* meter) { return meter->stop_ == stop; });
    if (latest == latestFirst.end()) {
        return std::nullopt;
    }
    Progress progress = (*latest)->start_;
    progress.done = (*latest)->done_.load(std::memory_order_relaxed);
    // A file may grow while it is read.
    progress.done = progress.total > 0 ? std::min(progress.done, progress.total) : progress.done;
    return progress;
}

ProgressMeter::ProgressMeter(std::stop_token stop, Progress::Stage stage, std::string subject, std::uint64_t total)
    : stop_(std::move(stop)), start_{.stage = stage, .subject = std::move(subject), .total = total} {
    const std::scoped_lock lock(metersMutex);
    meters.push_back(this);
}

ProgressMeter::~ProgressMeter() {
    const std::scoped_lock lock(metersMutex);
    std::erase(meters, this);
}

}  // namespace planstep
