#pragma once

#include <random>

#include "core/storage/changes/changelog.h"
#include "executor/stream/operator.h"

namespace planstep::engine::stream {

/// Decides in which order the events of a run's tables arrive. Each table's own order stands.
class Arrival {
public:
    explicit Arrival(const Environment& environment);

    /// Gives its number.
    int addFeed(std::string name, Changelog events);
    /// Over the feed's columns.
    void setEventTime(int feed, const Expr& eventTime);

    bool isOver() const;
    /// Lets up to `most` events arrive. The end of a feed is one too.
    Ticks advance(std::size_t most);
    /// What a feed gave in the last `advance`.
    const Changes& arrivedFrom(int feed) const { return feeds_[feed].arrived; }

private:
    struct Feed {
        std::string name;
        Changelog events;
        std::optional<CompiledExpr> eventTime;
        /// Lower ones go first, whatever their times.
        std::size_t turn = 0;
        std::size_t chunk = 0;
        std::size_t rowInChunk = 0;
        std::size_t given = 0;
        /// The next rows, and the times of those if they count.
        Chunk ahead;
        Column times;
        std::size_t taken = 0;
        bool hasEnded = false;
        Changes arrived;
    };

    void readAhead(Feed& feed) const;
    Feed* choose();

    const Environment& environment_;
    const ArrivalOrder& order_;
    std::mt19937_64 random_;
    std::vector<Feed> feeds_;
    Tick tick_ = 0;
};

}  // namespace planstep::engine::stream
