#include "executor/rows/run_merger.h"

#include <algorithm>
#include <utility>

#include "executor/rows/chunks.h"
#include "executor/rows/radix_sort.h"

namespace planstep::engine {

RunMerger::RunMerger(Resources& resources, Collation keys, std::vector<SortedRun> runs)
    : resources_(resources), keys_(std::move(keys)), memory_(resources) {
    std::size_t bytes = 0;
    for (SortedRun& run : runs) {
        bytes += run.front().bytes;
        readers_.push_back({std::move(run)});
    }
    memory_.resize(bytes);
}

void RunMerger::refill() {
    for (Reader& reader : readers_) {
        if (reader.unread.rows == 0 && reader.nextExtent < reader.run.size()) {
            reader.unread = resources_.readSpilled(reader.run[reader.nextExtent++]);
        }
    }
    std::erase_if(readers_, [](const Reader& reader) { return reader.unread.rows == 0; });
}

std::optional<Chunk> RunMerger::next() {
    resources_.checkStop();
    refill();
    if (readers_.empty()) {
        return std::nullopt;
    }
    const auto endsFirst = std::ranges::min_element(readers_, [&](const Reader& a, const Reader& b) {
        return std::is_lt(compareRows(lastRowOf(a.unread), lastRowOf(b.unread), keys_));
    });
    const Chunk bound = endsFirst->unread;
    std::vector<Chunk> parts;
    for (auto reader = readers_.begin(); reader != readers_.end(); ++reader) {
        // The bounding run may have more rows equal to the bound, and later runs wait for those.
        const Ties ties = reader <= endsFirst ? Ties::Included : Ties::Excluded;
        if (const std::size_t rows = countRowsBefore(reader->unread, lastRowOf(bound), keys_, ties); rows > 0) {
            parts.push_back(slice(reader->unread, 0, rows));
            reader->unread = slice(reader->unread, rows, reader->unread.rows - rows);
        }
    }
    if (parts.size() == 1) {
        return std::move(parts.front());
    }
    const Chunk rows = concatenate(std::move(parts), resources_);
    return gather(rows, sortedOrder(rows, keys_, resources_));
}

}  // namespace planstep::engine
