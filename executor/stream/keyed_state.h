#pragma once

#include <queue>

#include "core/catalog/settings.h"
#include "executor/stream/operator.h"

namespace planstep::engine::stream {

/// An operator's state by key. With a time to live, a key goes once it has not been written for that long.
template <class T>
class KeyedState {
public:
    explicit KeyedState(std::int64_t timeToLive) : timeToLive_(timeToLive) {}

    std::int64_t timeToLive() const { return timeToLive_; }
    bool empty() const { return entries_.empty(); }

    T* find(std::string_view key) {
        const auto found = entries_.find(key);
        return found != entries_.end() ? &found->second.value : nullptr;
    }

    /// For a change at the processing time `now`. A new key has a `T` of its own.
    T& write(std::string_view key, std::int64_t now) {
        auto found = entries_.find(key);
        if (found == entries_.end()) {
            found = entries_.try_emplace(std::string(key)).first;
            schedule(found->first, found->second, now);
        }
        found->second.written = now;
        return found->second.value;
    }

    void erase(std::string_view key) { entries_.erase(entries_.find(key)); }

    /// Calls `forget(key, value)` for each key that goes, and tells of it.
    template <class Forget>
    void expire(std::int64_t now, OperatorLog& log, const Forget& forget) {
        std::size_t expired = 0;
        while (!checks_.empty() && checks_.top().first <= now) {
            const auto found = entries_.find(checks_.top().second);
            const bool isCurrent = found != entries_.end() && found->second.check == checks_.top().first;
            checks_.pop();
            if (isCurrent && found->second.written + timeToLive_ > now) {
                schedule(found->first, found->second, found->second.written);
            } else if (isCurrent) {
                forget(found->first, found->second.value);
                entries_.erase(found);
                ++expired;
            }
        }
        if (expired > 0) {
            log.tell([&] { return say("Keys whose state has outlived its time to live, and is gone: %1.", expired); });
        }
    }

private:
    struct Entry {
        T value{};
        std::int64_t written = 0;
        /// When to look at it again.
        std::int64_t check = 0;
    };
    using Check = std::pair<std::int64_t, std::string>;

    void schedule(const std::string& key, Entry& entry, std::int64_t written) {
        if (timeToLive_ > 0) {
            entry.check = written + timeToLive_;
            checks_.emplace(entry.check, key);
        }
    }

    std::int64_t timeToLive_;
    RowMap<Entry> entries_;
    std::priority_queue<Check, std::vector<Check>, std::greater<>> checks_;
};

/// In milliseconds, or 0 for none.
inline std::int64_t timeToLive(const Environment& environment, const std::optional<std::string>& hint = {}) {
    return hint ? parseDuration(*hint).value_or(0) : environment.options.stream.stateTtl;
}

}  // namespace planstep::engine::stream
