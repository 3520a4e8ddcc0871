#include "core/plan/operators/joins/join_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/notation/flink_notation.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {

void appendFields(Fields& fields, const Node& input, bool padded) {
    for (const Field& field : input.fields()) {
        fields.emplace_back(field).type.nullable |= padded;
    }
}

Fields joinedFields(JoinType type, const Plans& inputs) {
    if (isSemiOrAnti(type)) {
        return inputs.front()->fields();
    }
    Fields fields;
    fields.reserve(inputs.front()->fields().size() + inputs.back()->fields().size());
    appendFields(fields, *inputs.front(), padsLeftWithNulls(type));
    appendFields(fields, *inputs.back(), padsRightWithNulls(type));
    makeNamesUnique(fields);
    return fields;
}

std::string joinTypeText(JoinType type) {
    static constexpr const char* names[] = {"InnerJoin",     "LeftOuterJoin", "RightOuterJoin",
                                            "FullOuterJoin", "LeftSemiJoin",  "LeftAntiJoin"};
    return names[static_cast<std::size_t>(type)];
}

NodeText joinText(const char* kind, const Node& node, const Join& join) {
    return {kind,
            {{"joinType", joinTypeText(join.type)},
             {"where", textIn(node, join.condition, fieldsReadBy(node))},
             {"select", allNames(node)}}};
}

void addHints(NodeText& text, const Node& node, const std::vector<JoinHint>& hints) {
    std::vector<std::string> algorithms;
    std::vector<std::string> lifetimes;
    for (const JoinHint& hint : hints) {
        const std::string input = isLogical(node) ? hint.input : asciiUpper(sideName(hint.side));
        if (hint.kind == JoinHint::Kind::StateTtl) {
            lifetimes.push_back(input + "=" + hint.stateTtl);
        } else {
            algorithms.push_back(fmt::format("[{} options:[{}]]", nameOf(hint.kind), input));
        }
    }
    addUnlessEmpty(text, "joinHints", algorithms.empty() ? "" : "[" + joined(algorithms) + "]");
    std::ranges::sort(lifetimes);
    addUnlessEmpty(text, "stateTtlHints", lifetimes.empty() ? "" : "[[STATE_TTL options:{" + joined(lifetimes) + "}]]");
}

const char* sideName(Side side) { return side == Side::Left ? "left" : "right"; }

std::string joinTitle(JoinType type, std::string_view algorithm) {
    static constexpr std::string_view types[] = {"Inner", "Left", "Right", "Full", "Semi", "Anti"};
    return fmt::format("{} {}", types[static_cast<std::size_t>(type)], algorithm);
}

Summary joinSummary(const Join& join, std::string_view algorithm, Lines details) {
    if (join.condition.isTrue()) {
        details.emplace_back("no condition");
    }
    return {joinTitle(join.type, algorithm), std::move(details), conjunctsOf(join.condition)};
}

Uniqueness keysOfJoin(const Node& node, const Join& join) {
    return isSemiOrAnti(join.type) ? Uniqueness(KeysOfInput()) : KeysOfJoin{&join, node.left(), node.right()};
}

}  // namespace planstep
