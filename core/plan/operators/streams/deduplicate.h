#pragma once

#include <optional>
#include <vector>

#include "core/plan/operators/operator.h"
#include "core/plan/operators/time/windowing.h"

namespace planstep {

/// Keeps the first or the last row of each key, by a time attribute.
struct Deduplicate {
    static constexpr NodeKind nodeKind = NodeKind::Deduplicate;
    static constexpr std::string_view operatorName = "Deduplicate";

    std::vector<int> key;
    int time = 0;
    bool keepsLast = false;
    /// One row is kept in each of these windows, and sent once it closes.
    std::optional<Windowing> windowing;

    static constexpr auto members =
        std::tuple{member("key", &Deduplicate::key), member("time", &Deduplicate::time),
                   member("keepsLast", &Deduplicate::keepsLast), member("windowing", &Deduplicate::windowing)};

    static Fields deriveFields(const Plans& inputs);
    static NodeText notation(const NodeOf<Deduplicate>& node);
    static Summary summary(const NodeOf<Deduplicate>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Deduplicate>& node);
};

}  // namespace planstep
