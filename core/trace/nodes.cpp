#include "core/trace/nodes.h"

#include <algorithm>
#include <mutex>

#include <unordered_map>
#include "core/plan/notation/plan_text.h"
#include "core/plan/operators/opaque.h"
#include "core/plan/plan_tables.h"

namespace planstep::trace {

struct Nodes::Entry {
    Plan plan;
    /// Only if the plan was released.
    std::optional<NodeId> model;
    std::once_flag rebuilding;
    std::once_flag describing;
    Links links;
    /// Null if the description was given.
    Describer describer;
    std::unique_ptr<const Node> description;
};

NodeId Nodes::add(Plan plan, Links links, Describer describer) {
    Entry& entry = *entries_.emplace_back(std::make_shared<Entry>());
    entry.plan = std::move(plan);
    entry.links = std::move(links);
    entry.describer = std::move(describer);
    return static_cast<NodeId>(entries_.size() - 1);
}

NodeId Nodes::add(Node described, Plan plan) {
    if (!plan) {
        Plans inputs;
        for (const NodeId input : described.inputs) {
            inputs.push_back(this->plan(input));
        }
        const std::optional<ChangelogMode> mode = ChangelogMode::parse(described.changelog);
        plan = makeNode(Opaque{.text = {described.notation.kind}, .tableName = described.table}, std::move(inputs),
                        mode ? Convention::Physical : Convention::Logical, mode);
    }
    const NodeId id = add(std::move(plan), {described.inputs, described.subqueries}, nullptr);
    entries_.back()->description = std::make_unique<const Node>(std::move(described));
    return id;
}

const Node& Nodes::operator[](NodeId id) const {
    Entry& entry = *entries_.at(id);
    if (entry.describer) {
        std::call_once(entry.describing, [&] { entry.description = std::make_unique<const Node>(describe(id)); });
    }
    return *entry.description;
}

Node Nodes::describe(NodeId id) const {
    const Entry& entry = *entries_.at(id);
    if (!entry.describer) {
        return *entry.description;
    }
    Node node = (*entry.describer)(plan(id));
    node.inputs = entry.links.inputs;
    node.subqueries = entry.links.subqueries;
    return node;
}

void Nodes::release(NodeId id, NodeId model) {
    entries_.at(id)->model = model;
    entries_.at(id)->plan = nullptr;
}

const Plan& Nodes::plan(NodeId id) const {
    Entry& entry = *entries_.at(id);
    if (entry.model) {
        std::call_once(entry.rebuilding,
                       [&] { entry.plan = rebuilt(entry, [this](NodeId input) { return plan(input); }); });
    }
    return entry.plan;
}

Plan Nodes::passingPlan(NodeId id) const {
    std::unordered_map<NodeId, Plan> made;
    const std::function<Plan(NodeId)> planOf = [&](NodeId each) {
        const Entry& entry = *entries_.at(each);
        if (!entry.model) {
            return entry.plan;
        }
        Plan& known = made[each];
        return known ? known : (known = rebuilt(entry, planOf));
    };
    return planOf(id);
}

Plan Nodes::rebuilt(const Entry& entry, const std::function<Plan(NodeId)>& planOf) const {
    Plans inputs;
    inputs.reserve(entry.links.inputs.size());
    std::ranges::transform(entry.links.inputs, std::back_inserter(inputs), std::cref(planOf));
    return entries_[entry.model.value()]->plan->withInputs(std::move(inputs));
}

bool Nodes::isDescriptionGiven(NodeId id) const { return !entries_.at(id)->describer; }

const Nodes::Links& Nodes::links(NodeId id) const { return entries_.at(id)->links; }

std::string Nodes::table(NodeId id) const { return tableNameOf(*plan(entries_.at(id)->model.value_or(id))); }

NodeText Nodes::notation(NodeId id) const {
    return isDescriptionGiven(id) ? (*this)[id].notation : flinkNotation(*plan(id));
}

bool Nodes::operator==(const Nodes& other) const {
    return size() == other.size() &&
           std::ranges::all_of(ids(), [&](NodeId id) { return describe(id) == other.describe(id); });
}

}  // namespace planstep::trace
