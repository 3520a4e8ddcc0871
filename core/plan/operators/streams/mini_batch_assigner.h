#pragma once

#include <cstdint>

#include "core/plan/operators/operator.h"

namespace planstep {

/// Marks the ends of the bundles in which later operators work.
struct MiniBatchAssigner {
    static constexpr NodeKind nodeKind = NodeKind::MiniBatchAssigner;
    static constexpr std::string_view operatorName = "MiniBatchAssigner";

    std::int64_t milliseconds = 0;
    /// Otherwise the clock ends a bundle.
    bool followsWatermarks = false;

    static constexpr auto members = std::tuple{member("milliseconds", &MiniBatchAssigner::milliseconds),
                                               member("followsWatermarks", &MiniBatchAssigner::followsWatermarks)};

    static Fields deriveFields(const Plans& inputs);
    static NodeText notation(const NodeOf<MiniBatchAssigner>& node);
    static Summary summary(const NodeOf<MiniBatchAssigner>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<MiniBatchAssigner>& node);
};

}  // namespace planstep
