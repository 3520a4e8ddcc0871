#include "optimizer/aliases.h"

#include <algorithm>

#include <utility>
#include "core/plan/operators/tables/scan.h"

namespace planstep {

bool AliasKeeper::isNeededFor(const trace::Nodes& query) {
    std::map<std::string, std::optional<std::string>> aliases;
    return std::ranges::any_of(query.ids(), [&](trace::NodeId id) {
        const auto* scan = query.plan(id)->as<Scan>();
        return scan != nullptr && aliases.emplace(scan->table->name.name, scan->alias).first->second != scan->alias;
    });
}

AliasKeeper::Uses AliasKeeper::usesIn(const Plan& plan) {
    Uses uses;
    forEachNode(plan, [&](const Plan& node, const Path& /*path*/) {
        if (const auto* scan = node->as<Scan>()) {
            uses.push_back({scan->table->name.name, scan->alias});
        }
    });
    return uses;
}

Plan AliasKeeper::likeModel(const Plan& plan, const Plan& model) {
    const Uses uses = usesIn(model);
    auto next = uses.cbegin();
    return rename(plan, next, uses.cend());
}

Plan AliasKeeper::afterRewrite(const Plan& plan, const Plan& before, const std::vector<Path>& places,
                               const Plan& replacement) {
    earlier_ = std::exchange(renamed_, {});
    const Uses atFirst = usesIn(nodeAt(before, places.front()));
    Plan model = before;
    for (const Path& place : places) {
        const Uses here = usesIn(nodeAt(before, place));
        Uses wanted = usesIn(replacement);
        for (Use& use : wanted) {
            if (const auto found = std::ranges::find(atFirst, use); found != atFirst.end()) {
                use = here[found - atFirst.begin()];
            }
        }
        auto next = wanted.cbegin();
        model = replaceAt(model, place, rename(replacement, next, wanted.cend()));
    }
    return likeModel(plan, model);
}

Plan& AliasKeeper::renamed(Original original) {
    if (auto entry = earlier_.extract(original)) {
        return renamed_.insert(std::move(entry)).position->second;
    }
    return renamed_[std::move(original)];
}

Plan AliasKeeper::rename(const Plan& plan, Uses::const_iterator& next, Uses::const_iterator end) {
    if (const auto* scan = plan->as<Scan>()) {
        // The model may have scans that a lookup join has since taken in.
        const auto use = std::ranges::find(next, end, scan->table->name.name, &Use::table);
        next = use == end ? next : use + 1;
        if (use == end || use->alias == scan->alias) {
            return plan;
        }
        Plan& known = renamed({plan, {}, use->alias});
        if (!known) {
            Scan aliased = scan->op();
            aliased.alias = use->alias;
            known = makeNode(std::move(aliased), {}, plan->convention());
        }
        return known;
    }
    Plans inputs;
    for (const Plan& input : plan->inputs()) {
        inputs.push_back(rename(input, next, end));
    }
    if (inputs == plan->inputs()) {
        return plan;
    }
    Plan& known = renamed({plan, inputs, std::nullopt});
    if (!known) {
        known = plan->withInputs(std::move(inputs));
    }
    return known;
}

}  // namespace planstep
