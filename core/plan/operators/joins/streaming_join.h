#pragma once

#include "core/plan/operators/joins/join.h"
#include "core/plan/operators/operator.h"

namespace planstep {

/// Flink's regular join of streams, which keeps both inputs in state.
struct StreamingJoin {
    static constexpr NodeKind nodeKind = NodeKind::StreamingJoin;
    static constexpr std::string_view operatorName = "StreamingJoin";

    Join join;
    bool miniBatch = false;

    static constexpr auto members =
        std::tuple{evaluated("join", &StreamingJoin::join), member("miniBatch", &StreamingJoin::miniBatch)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<StreamingJoin>& node);
    static Summary summary(const NodeOf<StreamingJoin>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<StreamingJoin>& node);
};

}  // namespace planstep
