#include "core/plan/plan_builders.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <unordered_map>

#include "core/plan/expr_builders.h"
#include "core/plan/physical_operators.h"

namespace planstep {

Plan makeScan(TablePtr table) { return makeNode(Scan{.table = std::move(table)}, {}); }

Plan makeFilter(Plan input, Expr condition) { return makeNode(Filter{std::move(condition)}, {std::move(input)}); }

Plan makeProject(Plan input, Exprs outputs, std::vector<std::string> names) {
    return makeNode(Project{std::move(outputs), std::move(names)}, {std::move(input)});
}

Plan makeJoin(Plan left, Plan right, JoinType type, Expr condition, std::vector<JoinHint> hints) {
    return makeNode(Join{type, std::move(condition), std::move(hints)}, {std::move(left), std::move(right)});
}

Plan emptyValues(Fields fields) { return makeNode(Values{.columns = std::move(fields)}, {}); }

Plan selectColumns(Plan input, const std::vector<int>& columns) {
    Exprs outputs = columnsOf(input->fields(), columns);
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const int column : columns) {
        names.push_back(input->fields()[column].name);
    }
    return makeProject(std::move(input), std::move(outputs), std::move(names));
}

AggregateCall makeAggregateCall(AggregateFunction function, Exprs arguments, bool mayBeEmpty, std::string name) {
    AggregateCall call{.function = function, .arguments = std::move(arguments), .name = std::move(name)};
    const std::optional<DataType> type = aggregateResultType(function, call.argumentTypes(), mayBeEmpty);
    if (!type) {
        throw std::logic_error("the arguments of " + std::string(nameOf(function)) + " do not fit it");
    }
    call.type = *type;
    return call;
}

bool isIdentity(const Exprs& outputs, const Node& input) {
    int position = 0;
    return std::ranges::equal(outputs, input.fields(), [&](const Expr& output, const Field& field) {
        return output.isColumn() && output.index() == position++ && output.type() == field.type;
    });
}

bool isEmptyValues(const Node& node) {
    const auto* values = node.as<Values>();
    return values != nullptr && values->rows.empty();
}

std::vector<int> indexRange(int first, int end) {
    std::vector<int> indexes(std::max(0, end - first));
    std::iota(indexes.begin(), indexes.end(), first);
    return indexes;
}

Fields joinInputFields(const Node& left, const Node& right) { return Join{}.deriveFields({left.self(), right.self()}); }

Fields fieldsReadBy(const Node& node) {
    if (const auto* lookup = node.as<LookupJoin>()) {
        return joinInputFields(*node.input(), *lookup->rightSide());
    }
    return node.inputs().size() == 1 ? node.input()->fields() : MultiJoin{}.deriveFields(node.inputs());
}

void makeNamesUnique(Fields& fields) {
    // Each name that is taken, with the suffix to try next for it.
    std::unordered_map<std::string_view, int> taken;
    taken.reserve(fields.size());
    for (Field& field : fields) {
        const auto [entry, isNew] = taken.try_emplace(field.name, 0);
        if (isNew) {
            continue;
        }
        const std::string_view stem = entry->first;
        int& suffix = entry->second;
        do {
            field.name = std::string(stem) + std::to_string(suffix++);
        } while (!taken.try_emplace(field.name, 0).second);
    }
}

}  // namespace planstep
