#include "optimizer/rules/batch/join_match.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/plan_builders.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/rules/batch/join_hints.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

/// Right columns as the join's condition numbers them.
std::vector<int> afterLeft(std::vector<int> columns, const Node& join) {
    for (int& column : columns) {
        column += join.left()->width();
    }
    return columns;
}

}  // namespace

JoinMatch::JoinMatch(const Node& node, Notes& notes, const PlanningContext& context)
    : join_(node.to<Join>()),
      notes_(notes),
      context_(context),
      keys_(splitJoinCondition(join_.condition, node.left()->width())),
      hint_(context.options.mode == RuntimeMode::Batch ? firstValidHint(join_, keys_, context.options) : std::nullopt) {
    notes.stage("matches");
    notes.record("joinType", std::string(nameOf(join_.type)));
    notes.record("leftKeys", keys_.leftKeys());
    notes.record("rightKeys", afterLeft(keys_.rightKeys(), node));
    if (!join_.hints.empty()) {
        notes.record("firstValidJoinHint", hint_ ? hintText(*hint_) : "none");
    }
}

std::optional<Declined> JoinMatch::obstacle(std::initializer_list<JoinHint::Kind> own) const {
    if (join_.right()->kind() == NodeKind::Snapshot) {
        return Declined{
            {"%1 is joined FOR SYSTEM_TIME AS OF, which only a lookup join can do", {arg::side(join_, Side::Right)}}};
    }
    if (hint_ && std::ranges::find(own, hint_->kind) == own.end()) {
        return Declined{{"the hint %1 asks for another kind of join", {arg::code(hintText(*hint_))}}};
    }
    return std::nullopt;
}

std::optional<Declined> JoinMatch::obstacleForEquiJoin(std::initializer_list<JoinHint::Kind> own) const {
    std::optional<Declined> declined = obstacle(own);
    if (declined || keys_.isEquiJoin()) {
        return declined;
    }
    return Declined{{"the condition %1 has no equality between a left and a right column to use as a key",
                     {arg::expression(join_.condition, fieldsReadBy(join_))}}};
}

JoinMatch::Sizes JoinMatch::measure() const {
    Metadata& metadata = context_.estimator.metadata();
    const Terms term{context_.recorder != nullptr};
    const auto sizeOf = [&](const Plan& input, std::string_view formulaName, std::string_view name) {
        const Quantity size =
            term("rows", metadata.rows(input)) * term("binary row size", metadata.binaryRowSize(input));
        if (term.wanted) {
            notes_.record(formulaName, size.toFormula("bytes"));
        }
        notes_.record(name, trace::ByteSize{size.value()});
        return size.value();
    };
    return {sizeOf(join_.left(), "binaryRowRelNodeSize(left)", "leftSize"),
            sizeOf(join_.right(), "binaryRowRelNodeSize(right)", "rightSize")};
}

std::shared_ptr<const Implementation> JoinMatch::chooseBuildDistinct() const {
    if (!isSemiOrAnti(join_.type)) {
        return nullptr;
    }
    notes_.stage("chooseSemiBuildDistinct");
    const Plan& right = join_.right();
    const std::vector<int> columns = indexRange(0, right->width());
    const std::optional<double> distinct = context_.estimator.distinctCount(right, columns);
    const double rows = context_.estimator.rows(right);
    const bool pays = distinct && *distinct / rows < context_.options.buildDistinctRatio;
    notes_.record("distinctKeys", afterLeft(columns, join_));
    notes_.record("ndvOfGroupKey", distinct ? Notes::Value(*distinct) : Notes::Value(std::string("unknown")));
    notes_.record("inputRows", rows);
    notes_.record("ratioConf", context_.options.buildDistinctRatio);
    notes_.record("useBuildDistinct", pays);
    if (!pays) {
        return nullptr;
    }
    notes_.stage("addLocalDistinctAgg");
    const Plan local =
        makePhysical(PhysicalAggregate{.phase = PhysicalAggregate::Phase::Local, .keys = columns}, {right});
    return std::make_shared<Implementation>(Implementation{local, {{.order = inheritedOrder(*right)}}});
}

Plans JoinMatch::inputsWith(const std::shared_ptr<const Implementation>& distinct) const {
    return {join_.left(), distinct ? distinct->plan : join_.right()};
}

std::vector<Traits> JoinMatch::broadcastDemands(Side build) const {
    notes_.record("buildTrait", std::string("broadcast"));
    notes_.record("probeTrait", std::string("any"));
    const Traits copied{broadcast()};
    return build == Side::Left ? std::vector{copied, Traits{}} : std::vector{Traits{}, copied};
}

std::vector<Traits> JoinMatch::nestedLoopDemands(Side build) const {
    if (join_.type != JoinType::Full) {
        return broadcastDemands(build);
    }
    notes_.record("buildTrait", std::string("single"));
    notes_.record("probeTrait", std::string("single"));
    return {{single()}, {single()}};
}

std::vector<Traits> JoinMatch::shuffleDemands(const JoinKeys& keys) const {
    std::vector<Traits> demands{{hashOn(keys.leftKeys())}, {hashOn(keys.rightKeys())}};
    notes_.record("leftRequiredTrait", traitsText(demands.front(), join_.left()->fields()));
    notes_.record("rightRequiredTrait", traitsText(demands.back(), join_.right()->fields()));
    return demands;
}

std::vector<JoinKeys> JoinMatch::partialKeys() const {
    std::vector<JoinKeys> partial;
    if (keys_.pairs.size() > 1) {
        notes_.record("isShuffleByPartialKeyEnabled", context_.options.shuffleByPartialKey);
        for (std::size_t i = 0; context_.options.shuffleByPartialKey && i < keys_.pairs.size(); ++i) {
            partial.push_back({{keys_.pairs[i]}});
        }
    }
    return partial;
}

RuleVariables JoinMatch::variables() {
    return {{"joinType", "the join's type"},
            {"leftKeys", "the join keys of the left input"},
            {"rightKeys", "the join keys of the right input"},
            {"firstValidJoinHint", "the hint that decides, if the join has hints"}};
}

RuleVariables JoinMatch::sizeVariables() {
    return {{"binaryRowRelNodeSize(left)", "the left input's rows times the size of one"},
            {"leftSize", "the left input's estimated size"},
            {"binaryRowRelNodeSize(right)", "the right input's rows times the size of one"},
            {"rightSize", "the right input's estimated size"}};
}

RuleVariables JoinMatch::distinctVariables() {
    return {{"distinctKeys", "the columns of a semi or anti join's right input"},
            {"ndvOfGroupKey", "the estimated number of its distinct rows"},
            {"inputRows", "the estimated number of all its rows"},
            {"ratioConf", "the share of distinct rows below which removing repeats pays"},
            {"useBuildDistinct", "whether it pays"}};
}

RuleVariables JoinMatch::broadcastVariables() {
    return {{"buildTrait", "the distribution demanded of the build side"},
            {"probeTrait", "the distribution demanded of the other side"}};
}

RuleVariables JoinMatch::shuffleVariables() {
    return {{"leftRequiredTrait", "the distribution demanded of the left input"},
            {"rightRequiredTrait", "the distribution demanded of the right input"}};
}

RuleVariables JoinMatch::partialKeyVariables() {
    return {{"isShuffleByPartialKeyEnabled", "whether a shuffle on one of several keys is offered too"}};
}

Declined disabledOperator(std::string_view name) {
    return {{"%1 disables %2", {arg::code("table.exec.disabled-operators"), arg::code(name)}}};
}

Expr equalityOf(const KeyPair& pair, const Node& join) {
    const Expr right = Expr::column(pair.right + join.left()->width(), join.right()->fields()[pair.right].type);
    return makeCall(pair.comparison(), {columnOf(join.left()->fields(), pair.left), right});
}

Message::Argument arg::side(const Node& join, Side side) {
    return arg::tables(side == Side::Left ? *join.left() : *join.right());
}

Message::Argument arg::bytes(double bytes) { return {Message::Argument::Kind::Number, formatBytes(bytes)}; }

Message::Argument arg::keyPairs(const Node& join, const JoinKeys& keys) {
    Exprs equalities;
    for (const KeyPair& pair : keys.pairs) {
        equalities.push_back(equalityOf(pair, join));
    }
    return arg::conjuncts(equalities, fieldsReadBy(join));
}

}  // namespace planstep
