#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/plan/notation/summary.h"
#include "core/plan/operators/groups/aggregate_call.h"
#include "core/plan/operators/operator.h"

namespace planstep {

/// What the aggregates of streaming plans have in common. They deliver their keys, then their results or buffers.
struct StreamAggregation {
    enum class Phase : std::uint8_t {
        Complete,
        Local,        ///< gives buffers for each bundle of rows
        Incremental,  ///< merges buffers, and gives what they add to groups of fewer keys
        Global,       ///< merges buffers
    };

    Phase phase = Phase::Complete;
    std::vector<int> keys;
    /// Where buffers are merged, these still have the arguments that they would have in one phase.
    std::vector<AggregateCall> calls;
    /// The positions of the calls that must be able to take a row back.
    std::vector<int> retracting;
    /// Whether it counts the rows of each group, to know when one is empty.
    bool countsRows = false;
    /// Whether its rows may be taken back.
    bool readsRetractions = false;

    static constexpr auto members = std::tuple{member("phase", &StreamAggregation::phase),
                                               member("keys", &StreamAggregation::keys),
                                               member("calls", &StreamAggregation::calls),
                                               member("retracting", &StreamAggregation::retracting),
                                               member("countsRows", &StreamAggregation::countsRows),
                                               member("readsRetractions", &StreamAggregation::readsRetractions)};

    bool mergesBuffers() const { return phase == Phase::Incremental || phase == Phase::Global; }
    bool deliversBuffers() const { return phase == Phase::Local || phase == Phase::Incremental; }

    Fields fields(const Fields& input) const;
    /// `a, SUM(b) AS total`. `properties` stand for the `output` columns after the aggregation's own.
    std::string selectText(const Fields& input, const Fields& output,
                           const std::vector<std::string>& properties = {}) const;
    Lines details(const Fields& input) const;
    /// `Local`, `Global` and so on; empty for one phase.
    std::string phaseName() const;
};

/// Whether Flink can merge two of its buffers in a stream.
bool mergesInStreams(const AggregateCall& call);

}  // namespace planstep
