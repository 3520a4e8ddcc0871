#include "executor/runtime/resources.h"

#include <algorithm>

namespace planstep::engine {

void Resources::parallelFor(std::size_t count, const std::function<void(std::size_t)>& job) const {
    context_.parallelFor(count, counters_, [&](std::size_t index, std::size_t /*worker*/) { job(index); });
}

void Resources::parallelStretches(std::size_t rows, const std::function<void(std::size_t, std::size_t)>& job) const {
    constexpr std::size_t stretch = 65'536;
    parallelFor((rows + stretch - 1) / stretch,
                [&](std::size_t index) { job(index * stretch, std::min(stretch, rows - (index * stretch))); });
}

void Resources::remarkOnLimit(const char* pattern) const {
    counters_.remark({pattern, {arg::text(formatBytes(static_cast<double>(memoryLimit())))}});
}

SpillFile::Extent Resources::spill(const Chunk& chunk) {
    checkStop();
    {
        const std::scoped_lock lock(mutex_);
        if (!spillFile_) {
            spillFile_ = std::make_unique<SpillFile>(context_.options().spillFolder);
        }
    }
    SpillFile::Extent extent = spillFile_->write(chunk);
    counters_.spilledBytes += extent.bytes;
    return extent;
}

bool Reservation::wouldAllow(std::size_t bytes) const {
    const std::size_t limit = resources_.memoryLimit();
    const std::size_t smallShare = std::min(limit / 64, std::size_t{1} << 20);
    const std::size_t others = resources_.context().reservedBytes() - bytes_;
    const std::size_t available = limit - std::min(limit, others);
    return bytes <= std::max({bytes_, smallShare, available / 2});
}

bool Reservation::tryResize(std::size_t bytes) {
    if (!wouldAllow(bytes)) {
        return false;
    }
    resize(bytes);
    return true;
}

void Reservation::resize(std::size_t bytes) {
    if (bytes != bytes_) {
        resources_.context().reservedBytes() += bytes - bytes_;
        resources_.counters().changeMemory(bytes_, bytes);
        bytes_ = bytes;
    }
}

}  // namespace planstep::engine
