#pragma once

#include <vector>

#include "core/plan/operators/operator.h"

namespace planstep {

/// Keeps the last row of each key, and so makes a full changelog of upserts or of changes that may repeat.
struct ChangelogNormalize {
    static constexpr NodeKind nodeKind = NodeKind::ChangelogNormalize;
    static constexpr std::string_view operatorName = "ChangelogNormalize";

    std::vector<int> key;

    static constexpr auto members = std::tuple{member("key", &ChangelogNormalize::key)};

    static Fields deriveFields(const Plans& inputs);
    static NodeText notation(const NodeOf<ChangelogNormalize>& node);
    static Summary summary(const NodeOf<ChangelogNormalize>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<ChangelogNormalize>& node);
};

}  // namespace planstep
