#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/plan/plan_walk.h"

namespace planstep {

struct Attribute {
    std::string name;
    std::string value;

    bool operator==(const Attribute&) const = default;
};

/// One line of a plan in Flink's notation: `kind(name=[value], …)`.
struct NodeText {
    std::string kind;
    std::vector<Attribute> attributes;

    std::string toString() const;
    bool operator==(const NodeText&) const = default;
};

NodeText flinkNotation(const Node& node);

/// `text`, which is the node's, as EXPLAIN CHANGELOG_MODE has it.
NodeText withChangelogMode(NodeText text, const Node& node);

/// A plan as Flink's EXPLAIN prints it: the statements of a set one after another. `lineOf`, if given, words each node.
std::string planText(const Plan& root, const std::function<std::string(const Plan&, const Path&)>& lineOf = {});

/// What starts a node's line, given for each step from the root whether it takes the last input.
std::string treeIndent(const std::vector<bool>& isLastInput);

}  // namespace planstep
