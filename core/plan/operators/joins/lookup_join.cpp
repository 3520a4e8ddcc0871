#include "core/plan/operators/joins/lookup_join.h"

#include "core/plan/expr/expr_builders.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/notation/literal_text.h"
#include "core/plan/operators/joins/join_parts.h"
#include "core/plan/operators/operator_definition.h"
#include "core/plan/plan_builders.h"
#include "core/types/text/strings.h"

namespace planstep {

Plan LookupJoin::rightSide() const {
    const Plan table = makePhysical(scan, {});
    return calc ? makePhysical(*calc, {table}) : table;
}

Fields LookupJoin::deriveFields(const Plans& inputs) const { return join.deriveFields({inputs.front(), rightSide()}); }

NodeText LookupJoin::notation(const NodeOf<LookupJoin>& node) {
    const Fields& left = node.input()->fields();
    const Fields table = node.scan.deriveFields({});
    const std::string keys = joined(node.keys, ", ", [&](const LookupJoin::Key& key) {
        return table[key.column].name + "=" +
               (key.value.isLiteral() ? literalText(key.value.value(), key.value.type(), LiteralStyle::Untyped)
                                      : physicalText(key.value, left));
    });
    NodeText text{
        "LookupJoin",
        {{"table", node.scan.table->name.toString()}, {"joinType", joinTypeText(node.join.type)}, {"lookup", keys}}};
    addUnlessEmpty(text, "where", node.calc && node.calc->condition ? textIn(node, node.calc->condition, table) : "");
    const auto conditionText = [&node, both = fieldsReadBy(node)](const Exprs& conjuncts) {
        return conjuncts.empty() ? std::string() : textIn(node, allOf(conjuncts), both);
    };
    addUnlessEmpty(text, "joinCondition", conditionText(node.preFilter) + conditionText(node.remainingCondition));
    text.attributes.push_back(
        {"select", node.calc ? joined(namesOf(left)) + ", " +
                                   selectListText(node, node.calc->outputs, table, node.rightSide()->fields())
                             : allNames(node)});
    addFlag(text, "upsertMaterialize", node.materializes);
    return text;
}

Summary LookupJoin::summary(const NodeOf<LookupJoin>& node, const Fields& /*input*/) {
    const Fields table = node.scan.deriveFields({});
    Lines lines;
    addLabelled(lines, "asks for", joined(node.keys, ", ", [&](const Key& key) {
                    return displayName(table[key.column]) + " = " + readableText(key.value, node.input()->fields());
                }));
    addLabelled(lines, "keeps", node.calc && node.calc->condition ? proseText(node.calc->condition, table) : "");
    return joinSummary(node.join, "lookup join", std::move(lines));
}

Uniqueness LookupJoin::uniqueness(const NodeOf<LookupJoin>& node) {
    return KeysOfJoin{&node.join, node.input(), node.rightSide()};
}

PLANSTEP_OPERATOR(LookupJoin);

}  // namespace planstep
