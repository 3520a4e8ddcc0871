#pragma once

#include "core/plan/operators/operator.h"

namespace planstep {

/// Drops the old row of each update, for readers that find it by its key.
struct DropUpdateBefore {
    static constexpr NodeKind nodeKind = NodeKind::DropUpdateBefore;
    static constexpr std::string_view operatorName = "DropUpdateBefore";

    static constexpr auto members = std::tuple<>();

    static Fields deriveFields(const Plans& inputs);
    static NodeText notation(const NodeOf<DropUpdateBefore>& node);
    static Summary summary(const NodeOf<DropUpdateBefore>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<DropUpdateBefore>& node);
};

}  // namespace planstep
