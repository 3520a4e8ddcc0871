#include "core/plan/operators/tables/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "core/plan/notation/literal_text.h"
#include "core/plan/operators/operator_definition.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

constexpr std::size_t mostRowsShown = 4;

/// `[{ 1, _UTF-16LE'a' }, { 2, _UTF-16LE'b' }]`.
std::string tuplesText(const Values& values) {
    return "[" +
           joined(values.rows, ", ",
                  [&](const std::vector<Value>& row) {
                      auto column = values.columns.begin();
                      return "{ " +
                             joined(row, ", ",
                                    [&](const Value& value) {
                                        return literalText(value, (column++)->type, LiteralStyle::Untyped);
                                    }) +
                             " }";
                  }) +
           "]";
}

bool hasNoRepeats(const Values& values, int column) {
    std::set<Value> seen;
    return std::ranges::all_of(values.rows, [&](const auto& row) { return seen.insert(row[column]).second; });
}

}  // namespace

Fields Values::deriveFields(const Plans& /*inputs*/) const { return columns; }

NodeText Values::notation(const NodeOf<Values>& node) {
    const Attribute tuples{"tuples", tuplesText(node)};
    if (node.streams()) {
        return {"Values", {{"type", "RecordType(" + plannerFieldList(node.columns) + ")"}, tuples}};
    }
    return isLogical(node) ? NodeText{"LogicalValues", {tuples}}
                           : NodeText{"Values", {tuples, {"values", allNames(node)}}};
}

Summary Values::summary(const NodeOf<Values>& node, const Fields& /*input*/) {
    Lines lines{nameList(node.columns)};
    for (const std::vector<Value>& row : std::span(node.rows).first(std::min(node.rows.size(), mostRowsShown))) {
        const auto cell = [&](std::size_t i) { return literalText(row[i], node.columns[i].type, LiteralStyle::Sql); };
        lines.push_back("(" + shortList(row.size(), cell) + ")");
    }
    if (node.rows.size() > mostRowsShown) {
        lines.push_back(fmt::format("… {} more", node.rows.size() - mostRowsShown));
    }
    return {node.rows.empty() ? "No rows" : "Values", std::move(lines)};
}

Uniqueness Values::uniqueness(const NodeOf<Values>& node) {
    return TestedKeys{[&node](const std::vector<int>& columns) {
        return node.rows.size() < 2 ||
               std::ranges::any_of(columns, [&](int column) { return hasNoRepeats(node, column); });
    }};
}

PLANSTEP_OPERATOR(Values);

}  // namespace planstep
