#include "executor/stream/arrival.h"

#include <algorithm>

#include "core/types/error.h"
#include "core/types/text/strings.h"
#include "executor/rows/chunks.h"

namespace planstep::engine::stream {

Arrival::Arrival(const Environment& environment)
    : environment_(environment), order_(environment.options.stream.arrival), random_(order_.seed) {}

int Arrival::addFeed(std::string name, Changelog events) {
    const std::size_t turn = std::ranges::find(order_.first, name) - order_.first.begin();
    feeds_.push_back({.name = std::move(name), .events = std::move(events), .turn = turn});
    return static_cast<int>(feeds_.size()) - 1;
}

void Arrival::setEventTime(int feed, const Expr& eventTime) {
    // A retraction bears the time of its old row, which says nothing of when it came.
    if (std::ranges::none_of(feeds_[feed].events.kinds, retracts)) {
        feeds_[feed].eventTime.emplace(eventTime, environment_.evaluation);
    }
}

bool Arrival::isOver() const { return std::ranges::all_of(feeds_, &Feed::hasEnded); }

void Arrival::readAhead(Feed& feed) const {
    const std::vector<Chunk>& chunks = feed.events.rows->chunks();
    feed.rowInChunk += std::exchange(feed.taken, 0);
    for (; feed.chunk < chunks.size() && feed.rowInChunk == chunks[feed.chunk].rows; ++feed.chunk) {
        feed.rowInChunk = 0;
    }
    feed.ahead = feed.chunk == chunks.size() ? Chunk()
                                             : slice(chunks[feed.chunk], feed.rowInChunk,
                                                     std::min(batchRows, chunks[feed.chunk].rows - feed.rowInChunk));
    if (feed.eventTime && feeds_.size() > 1 && feed.ahead.rows > 0) {
        feed.times = feed.eventTime->evaluate({feed.ahead}).flattened();
    }
}

Arrival::Feed* Arrival::choose() {
    const auto priorityOf = [&](const Feed& feed) -> std::int64_t {
        if (feed.taken == feed.ahead.rows) {
            return beforeAllTime;
        }
        switch (order_.kind) {
            case ArrivalOrder::Kind::InTurn: return static_cast<std::int64_t>(feed.given);
            case ArrivalOrder::Kind::Random: return static_cast<std::int64_t>(random_() >> 1U);
            case ArrivalOrder::Kind::EventTime: break;
        }
        return feed.times.size() == 0 || feed.times.isNull(feed.taken) ? beforeAllTime
                                                                       : feed.times.values<std::int64_t>()[feed.taken];
    };
    Feed* chosen = nullptr;
    std::pair<std::size_t, std::int64_t> best;
    for (Feed& feed : feeds_) {
        if (feed.hasEnded) {
            continue;
        }
        const std::pair place{feed.turn, priorityOf(feed)};
        if (chosen == nullptr || place < best) {
            chosen = &feed;
            best = place;
        }
    }
    return chosen;
}

Ticks Arrival::advance(std::size_t most) {
    const Tick first = tick_;
    for (Feed& feed : feeds_) {
        feed.arrived = {};
        if (feed.taken == feed.ahead.rows && !feed.hasEnded) {
            readAhead(feed);
        }
    }
    while (std::cmp_less(tick_ - first, most)) {
        Feed* feed = choose();
        if (feed == nullptr) {
            break;
        }
        if (feed->ahead.rows == 0) {
            feed->hasEnded = true;
            feed->arrived.watermarks.push_back({tick_++, endOfTime});
            continue;
        }
        feed->arrived.kinds.push_back(feed->events.kinds.empty() ? ChangeKind::Insert
                                                                 : feed->events.kinds[feed->given]);
        feed->arrived.ticks.push_back(tick_++);
        ++feed->given;
        if (++feed->taken == feed->ahead.rows) {
            break;
        }
    }
    for (Feed& feed : feeds_) {
        const std::size_t rows = feed.arrived.ticks.size();
        feed.arrived.rows = rows > 0 ? slice(feed.ahead, feed.taken - rows, rows) : Chunk();
    }
    return {first, tick_};
}

}  // namespace planstep::engine::stream
