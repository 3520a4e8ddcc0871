#include <algorithm>
#include <map>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/lowering.h"
#include "core/plan/unique_keys.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/estimates/operator_views.h"
#include "optimizer/estimates/selectivity/guesses.h"

namespace planstep {
namespace {

/// How many different values `draws` random picks from `domain` values give.
Quantity draw(const Quantity& domain, const Quantity& draws) {
    // Beyond this, 1 - 1/domain loses too many digits.
    constexpr double largestExactDomain = 1e9;
    if (domain.value() <= 0) {
        return domain;
    }
    const bool isExact = domain.value() >= 1 && domain.value() <= largestExactDomain;
    const Quantity exponent = isExact ? draws * ln(1 - 1 / domain) : 0 - draws / domain;
    return max(min(min(domain, draws), domain * (1 - exp(exponent))), 0);
}

/// How many of the `distinct` values among `rows` rows survive a filter.
Quantity thin(const Quantity& rows, const Quantity& distinct, const Quantity& selectivity) {
    const Quantity values = min(distinct, rows);
    return max((1 - power(1 - selectivity, rows / values)) * values, 1);
}

MaybeQuantity product(const MaybeQuantity& a, const MaybeQuantity& b) {
    return a && b ? MaybeQuantity(*a * *b) : std::nullopt;
}

std::optional<double> valuesOfDatePart(const Expr& extract) {
    static const std::map<std::string, double, std::less<>> counts = {
        {"YEAR", 130}, {"QUARTER", 4}, {"MONTH", 12}, {"WEEK", 53}, {"DAY", 31}, {"HOUR", 24}, {"MINUTE", 60}};
    const auto found = counts.find(extract.operand(0).value().string());
    return found == counts.end() ? std::nullopt : std::optional(found->second);
}

class DistinctCounter {
public:
    DistinctCounter(Metadata& metadata, const Plan& plan, const DistinctQuestion& question)
        : metadata_(metadata),
          plan_(plan),
          columns_(question.columns),
          predicate_(question.predicate),
          unfiltered_(question.unfiltered) {}

    MaybeQuantity count() const {
        if (const auto calc = CalcView::of(*plan_)) {
            return ofCalc(*calc);
        }
        if (const Join* join = binaryJoinOf(*plan_)) {
            return isSemiOrAnti(join->type) ? ofSemiJoin() : ofJoin(join->type);
        }
        if (const auto aggregate = AggregateView::of(*plan_)) {
            return aggregate->merges ? ask(plan_->input(), columns_, predicate_) : ofAggregate(*aggregate);
        }
        switch (plan_->kind()) {
            case NodeKind::Scan: return ofScan();
            case NodeKind::Values: return ofValues();
            case NodeKind::MultiJoin: return ask(toJoinTree(plan_->to<MultiJoin>()), columns_, predicate_);
            case NodeKind::Expand: return ofExpand(plan_->to<Expand>());
            case NodeKind::Rank:
            case NodeKind::Window: return ofWindow();
            case NodeKind::SetOperation: return ofUnion();
            case NodeKind::WatermarkAssigner:
            case NodeKind::Exchange: return ask(plan_->input(), columns_, predicate_);
            case NodeKind::Sort:
            case NodeKind::Limit: {
                const MaybeQuantity below = ask(plan_->input(), columns_, predicate_);
                return below && !unfiltered_ ? min(*below, rows()) : below;
            }
            case NodeKind::Filter:
            case NodeKind::Project:
            case NodeKind::Calc:
            case NodeKind::Join:
            case NodeKind::Correlate:
            case NodeKind::Snapshot:
            case NodeKind::Aggregate:
            case NodeKind::TableFunction:
            case NodeKind::Recursion:
            case NodeKind::WorkTable:
            case NodeKind::StatementSet:
            case NodeKind::WindowTableFunction:
            case NodeKind::GroupWindowAggregate:
            case NodeKind::IntervalJoin:
            case NodeKind::TemporalJoin:
            case NodeKind::WindowJoin:
            case NodeKind::GroupAggregate:
            case NodeKind::WindowAggregate:
            case NodeKind::Deduplicate:
            case NodeKind::ChangelogNormalize:
            case NodeKind::DropUpdateBefore:
            case NodeKind::MiniBatchAssigner:
            case NodeKind::Opaque:
            case NodeKind::Spool:
            case NodeKind::Sink:
            case NodeKind::HashJoin:
            case NodeKind::SortMergeJoin:
            case NodeKind::NestedLoopJoin:
            case NodeKind::LookupJoin:
            case NodeKind::StreamingJoin:
            case NodeKind::PhysicalAggregate: break;
        }
        return ofUniqueColumns();
    }

private:
    MaybeQuantity ask(const Plan& plan, std::vector<int> columns, Expr predicate) const {
        return metadata_.distinctCount(plan, {std::move(columns), std::move(predicate), unfiltered_});
    }

    Quantity rows() const { return metadata_.rows(plan_); }

    MaybeQuantity ofUniqueColumns() const {
        if (!areColumnsUnique(*plan_, columns_).value_or(false)) {
            return std::nullopt;
        }
        return rows() * metadata_.selectivity(plan_, predicate_);
    }

    MaybeQuantity ofScan() const {
        if (columns_.empty()) {
            return 1;
        }
        if (MaybeQuantity unique = ofUniqueColumns()) {
            return unique;
        }
        Quantity combinations = 1;
        for (const int column : columns_) {
            const ColumnStatistics& statistics = metadata_.columnStatistics(*plan_, column);
            if (!statistics.distinct) {
                return std::nullopt;
            }
            combinations =
                combinations * Quantity(std::max(*statistics.distinct, 1.0), provenanceOf(statistics.origin));
        }
        return thin(rows(), combinations, metadata_.selectivity(plan_, predicate_));
    }

    MaybeQuantity ofValues() const {
        const Quantity half = rows() * byDefault(0.5);
        return unfiltered_ ? half : draw(half, half * guessSelectivity(predicate_));
    }

    MaybeQuantity ofCalc(const CalcView& calc) const {
        std::vector<int> plain;
        Exprs computed;
        for (const int column : columns_) {
            if (const std::optional<int> source = calc.sourceOf(column)) {
                plain.push_back(*source);
            } else {
                computed.push_back((*calc.outputs)[column]);
            }
        }
        const Expr below = calc.outputs != nullptr ? substitute(predicate_, *calc.outputs) : predicate_;
        MaybeQuantity count = ask(plan_->input(), std::move(plain), bothOf(below, calc.condition));
        if (computed.empty()) {
            return count;
        }
        for (const Expr& expr : computed) {
            count = product(count, ofExpression(expr));
        }
        return count ? draw(*count, rows()) : count;
    }

    MaybeQuantity ofExpression(const Expr& expr) const {
        if (expr.isLiteral()) {
            return 1;
        }
        if (expr.isColumn()) {
            // Flink means the Calc's row count here, and takes its row width.
            const MaybeQuantity count = metadata_.distinctCount(plan_->input(), {{expr.index()}});
            return count ? draw(*count, metadata_.rowWidth(plan_)) : count;
        }
        const MaybeQuantity domain = domainOfCall(expr);
        return domain ? draw(*domain, rows()) : domain;
    }

    MaybeQuantity domainOfCall(const Expr& call) const {
        const Exprs& operands = call.operands();
        if (call.is(Op::Plus) || call.is(Op::Minus)) {
            const MaybeQuantity a = ofExpression(operands.front());
            const MaybeQuantity b = ofExpression(operands.back());
            return a && b ? MaybeQuantity(max(*a, *b)) : std::nullopt;
        }
        if (call.is(Op::Times) || call.is(Op::Divide)) {
            return product(ofExpression(operands.front()), ofExpression(operands.back()));
        }
        if (const auto values = call.is(Op::Extract) ? valuesOfDatePart(call) : std::nullopt) {
            return byDefault(*values);
        }
        if (operands.size() == 1 && call.kind() == ExprKind::Call) {
            return ofExpression(operands.front());
        }
        return rows() / byDefault(10);
    }

    MaybeQuantity ofSemiJoin() const {
        return ask(plan_->left(), columns_,
                   unfiltered_ ? Expr() : bothOf(semiJoinPredicate(metadata_, *plan_), predicate_));
    }

    MaybeQuantity ofJoin(JoinType type) const {
        const int leftWidth = plan_->left()->width();
        Exprs onLeft;
        Exprs onRight;
        for (const Expr& conjunct : conjunctsOf(predicate_)) {
            if (!padsLeftWithNulls(type) && readsOnly(conjunct, 0, leftWidth)) {
                onLeft.push_back(conjunct);
            } else if (!padsRightWithNulls(type) && readsOnly(conjunct, leftWidth, plan_->width())) {
                onRight.push_back(shift(conjunct, -leftWidth));
            }
        }
        std::vector<int> left;
        std::vector<int> right;
        for (const int column : columns_) {
            column < leftWidth ? left.push_back(column) : right.push_back(column - leftWidth);
        }
        const MaybeQuantity combinations = product(ask(plan_->left(), std::move(left), conjunctionOrNull(onLeft)),
                                                   ask(plan_->right(), std::move(right), conjunctionOrNull(onRight)));
        return combinations ? draw(*combinations, rows()) : combinations;
    }

    MaybeQuantity ofAggregate(const AggregateView& aggregate) const {
        const auto [onKeys, onResults] = aggregate.split(predicate_);
        const auto isKey = [&](int column) { return column < aggregate.keyCount; };
        const bool hasAllKeys = std::ranges::count_if(columns_, isKey) == aggregate.keyCount;
        std::vector<int> keys;
        MaybeQuantity ofResults = 1;
        for (const int column : columns_) {
            if (isKey(column) || (column < aggregate.passedCount() && !hasAllKeys)) {
                keys.push_back(aggregate.passed[column]);
            } else if (!hasAllKeys) {
                ofResults = product(ofResults, ofResult(aggregate.callAt(column), onKeys));
            }
        }
        MaybeQuantity count = product(ask(plan_->input(), std::move(keys), onKeys), ofResults);
        if (count && onResults) {
            count = thin(rows(), *count, metadata_.selectivity(plan_, onResults));
        }
        return count ? min(*count, metadata_.rows(plan_->input())) : count;
    }

    MaybeQuantity ofResult(const AggregateCall* call, const Expr& onKeys) const {
        if (call == nullptr) {
            return std::nullopt;
        }
        if (call->function == AggregateFunction::Count) {
            // Groups of 1, 2, 3, … rows use the input up after about this many.
            return max(power(byDefault(2) * metadata_.rows(plan_->input()), 0.5), 1);
        }
        const MaybeQuantity arguments = ask(plan_->input(), columnsRead(call->arguments), onKeys);
        return arguments ? max(*arguments * byDefault(0.1), 1) : arguments;
    }

    MaybeQuantity ofExpand(const Expand& expand) const {
        const int shared = std::min(expand.idColumn, plan_->input()->width());
        const Expr predicate = predicate_ && readsOnly(predicate_, 0, shared) ? predicate_ : Expr();
        const auto sourcesIn = [&](const Exprs& projection) {
            std::vector<int> sources;
            for (const int column : columns_) {
                if (projection[column].isColumn()) {
                    sources.push_back(projection[column].index());
                }
            }
            return sources;
        };
        if (!std::ranges::binary_search(columns_, expand.idColumn)) {
            std::vector<int> sources;
            for (const Exprs& projection : expand.projections) {
                std::ranges::copy(sourcesIn(projection), std::back_inserter(sources));
            }
            return ask(plan_->input(), std::move(sources), predicate);
        }
        Quantity sum;
        for (const Exprs& projection : expand.projections) {
            const MaybeQuantity count = ask(plan_->input(), sourcesIn(projection), predicate);
            if (!count) {
                return std::nullopt;
            }
            sum = sum + *count;
        }
        return sum;
    }

    MaybeQuantity ofWindow() const {
        const int inputWidth = plan_->input()->width();
        if (!columns_.empty() && columns_.back() >= inputWidth) {
            return std::nullopt;
        }
        Exprs onInput;
        Exprs others;
        for (const Expr& conjunct : conjunctsOf(predicate_)) {
            (readsOnly(conjunct, 0, inputWidth) ? onInput : others).push_back(conjunct);
        }
        const MaybeQuantity count = ask(plan_->input(), columns_, conjunctionOrNull(onInput));
        return count && !others.empty() ? thin(rows(), *count, guessSelectivity(allOf(others))) : count;
    }

    MaybeQuantity ofUnion() const {
        Quantity sum;
        for (const Plan& input : plan_->inputs()) {
            const MaybeQuantity count = ask(input, columns_, predicate_);
            if (!count) {
                return std::nullopt;
            }
            sum = sum + *count;
        }
        return sum;
    }

    Metadata& metadata_;
    const Plan& plan_;
    const std::vector<int>& columns_;
    const Expr& predicate_;
    bool unfiltered_;
};

}  // namespace

MaybeQuantity estimateDistinctCount(Metadata& metadata, const Plan& plan, const DistinctQuestion& question) {
    return DistinctCounter(metadata, plan, question).count();
}

}  // namespace planstep
