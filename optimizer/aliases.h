#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "core/plan/plan_walk.h"
#include "core/trace/nodes.h"

namespace planstep {

/// Keeps each place of a traced plan under its own table aliases. Like Flink, the optimizer takes equal subtrees for
/// one, so of `t x JOIN t y` it holds a single scan, and would write `x.b <> x.b`.
class AliasKeeper {
public:
    /// Whether the query reads a table under two names.
    static bool isNeededFor(const trace::Nodes& query);

    /// `plan`, whose scans stand in the order of those of `model`, with their aliases.
    Plan likeModel(const Plan& plan, const Plan& model);

    /// `plan` is `before` with a subtree replaced in all its `places`. The `replacement` was made for the first.
    Plan afterRewrite(const Plan& plan, const Plan& before, const std::vector<Path>& places, const Plan& replacement);

private:
    struct Use {
        std::string table;
        std::optional<std::string> alias;

        auto operator<=>(const Use&) const = default;
    };
    using Uses = std::vector<Use>;
    /// A node, and the inputs or the alias that it is to have.
    using Original = std::tuple<Plan, Plans, std::optional<std::string>>;

    /// From left to right.
    static Uses usesIn(const Plan& plan);
    Plan rename(const Plan& plan, Uses::const_iterator& next, Uses::const_iterator end);

    /// Null until the caller fills it in.
    Plan& renamed(Original original);

    /// So that a subtree that a step left alone stays the same node. A step uses all entries that its plan needs, so
    /// those that the last one did not use are dropped.
    std::map<Original, Plan> renamed_;
    std::map<Original, Plan> earlier_;
};

}  // namespace planstep
