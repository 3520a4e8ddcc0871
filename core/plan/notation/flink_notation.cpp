#include "core/plan/notation/flink_notation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/plan/notation/expr_text.h"
#include "core/types/text/strings.h"

namespace planstep {

std::string kindFor(const Node& node, std::string_view name) {
    return fmt::format("{}{}", isLogical(node) ? "Logical" : "", name);
}

std::string bitSet(const std::vector<int>& columns) { return fmt::format("{{{}}}", fmt::join(columns, ", ")); }

std::string allNames(const Node& node) {
    return joined(node.fields(), ", ", [](const Field& field) -> const std::string& { return field.name; });
}

std::string someNames(const Fields& fields, const std::vector<int>& columns) {
    return joined(columns, ", ", [&](int column) { return fields[column].name; });
}

std::string textIn(const Node& node, const Expr& expr, const Fields& input) {
    return node.streams() ? streamingText(expr, input) : physicalText(expr, input);
}

std::string selectListText(const Node& node, const Exprs& outputs, const Fields& input, const Fields& output) {
    auto field = output.begin();
    return joined(outputs, ", ", [&](const Expr& expr) {
        const std::string text = textIn(node, expr, input);
        const std::string& name = (field++)->name;
        return text == name ? text : text + " AS " + name;
    });
}

std::string booleanText(bool value) { return value ? "true" : "false"; }

void addFlag(NodeText& text, const char* name, bool value) {
    if (value) {
        text.attributes.push_back({name, "true"});
    }
}

void addUnlessEmpty(NodeText& text, const char* name, std::string value) {
    if (!value.empty()) {
        text.attributes.push_back({name, std::move(value)});
    }
}

}  // namespace planstep
