#include "core/plan/operators/rows/table_function.h"

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/notation/flink_notation.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

void appendElementFields(Fields& fields, const DataType& collection, bool spreadsRows) {
    const DataType& element = collection.child(0);
    if (collection.id == TypeId::Map) {
        fields.insert(fields.end(), {{"f0", element}, {"f1", collection.child(1)}});
    } else if (element.id == TypeId::Row && spreadsRows) {
        fields.insert(fields.end(), element.children->begin(), element.children->end());
    } else {
        fields.push_back({"f0", element});
    }
}

}  // namespace

Fields TableFunction::results(const Fields& input) const {
    Fields fields;
    if (function == Kind::Replicate) {
        fields = projectedFields({arguments.begin() + 1, arguments.end()}, {}, input);
    } else if (function == Kind::Unnest) {
        for (const Expr& collection : arguments) {
            appendElementFields(fields, collection.type(), spreadsRows);
        }
        for (Field& field : fields) {
            field.type.nullable = true;
        }
    } else {
        fields.push_back({"f0", arguments.front().type().notNull()});
    }
    if (numbersRows) {
        fields.push_back({"ORDINALITY", DataType::of(TypeId::Int).notNull()});
    }
    return fields;
}

Fields TableFunction::deriveFields(const Plans& inputs) const {
    Fields fields = inputs.front()->fields();
    for (Field& field : results(fields)) {
        field.type.nullable |= type == JoinType::Left;
        fields.push_back(std::move(field));
    }
    makeNamesUnique(fields);
    return fields;
}

NodeText TableFunction::notation(const NodeOf<TableFunction>& node) {
    static constexpr std::string_view names[] = {"$REPLICATE_ROWS$1", "$UNNEST_ROWS$1", "GENERATE_SERIES", "RANGE"};
    const std::string_view name = names[static_cast<std::size_t>(node.function)];
    const bool replicates = node.function == Kind::Replicate;
    Fields row = node.input()->fields();
    for (Field& field : row) {
        field.name.insert(0, replicates ? "" : fmt::format("$cor{}.", node.variable));
    }
    const auto typedText = [&](const Expr& each) { return replicates ? digestText(each) : namedDigestText(each, row); };
    const auto plainText = [&](const Expr& each) { return textIn(node, each, row); };
    NodeText text{kindFor(node, "Correlate"),
                  {{"invocation", fmt::format("{}({})", name, joined(node.arguments, ", ", typedText))},
                   {"correlate", fmt::format("table({}({}))", name, joined(node.arguments, ",", plainText))},
                   {"select", joined(namesOf(node.fields()), ",")},
                   {"rowType", row.empty() ? plannerName(DataType::row(node.fields()))
                                           : fmt::format("RecordType({})", plannerFieldList(node.fields()))},
                   {"joinType", std::string(nameOf(node.type))}}};
    if (node.condition) {
        // Flink's reads only the function's columns, and numbers those from 0.
        const int width = node.input()->width();
        text.attributes.push_back(
            {"condition", digestText(readsOnly(node.condition, width, node.width()) ? shift(node.condition, -width)
                                                                                    : node.condition)});
    }
    return text;
}

Summary TableFunction::summary(const NodeOf<TableFunction>& node, const Fields& input) {
    const auto textOf = [&](const Expr& argument) { return readableText(argument, input); };
    if (node.function == Kind::Replicate) {
        return {"Replicate rows", {textOf(node.arguments.front()) + " times"}};
    }
    Lines lines{joined(node.arguments, ", ", textOf)};
    if (node.type == JoinType::Left) {
        lines.emplace_back("keeps a row without any");
    }
    return {node.function == Kind::Unnest ? "Unnest" : "Series", std::move(lines), conjunctsOf(node.condition)};
}

Uniqueness TableFunction::uniqueness(const NodeOf<TableFunction>& /*node*/) { return UnknownKeys(); }

PLANSTEP_OPERATOR(TableFunction);

}  // namespace planstep
