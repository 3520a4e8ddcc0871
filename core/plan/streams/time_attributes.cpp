#include "core/plan/streams/time_attributes.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_wording.h"

namespace planstep {

namespace {

/// A column that is computed from a time attribute.
struct LostTime {
    TimeAttribute was = TimeAttribute::None;
    /// The first operator above the computation that is no Exchange or Calc; null if the search began below any.
    const Node* reader = nullptr;
    /// Whether it has the same value.
    bool isSame = false;
};

TimeAttribute attributeWithin(const Expr& expr, const Fields& input) {
    TimeAttribute found = TimeAttribute::None;
    forEachPart(expr, [&](const Expr& part) {
        const DataType& type = part.isColumn() ? input[part.index()].type : part.type();
        found = type.isTimeAttribute() ? type.timeAttribute : found;
    });
    return found;
}

LostTime lostTimeOf(const Node& node, int column, const Node* reader = nullptr) {
    const Exprs* outputs = outputsOf(node);
    if (outputs != nullptr && !(*outputs)[column].isColumn()) {
        const Expr& output = (*outputs)[column];
        const bool isSame = output.is(Op::Cast) || output.is(Op::MaterializedProctime);
        return {attributeWithin(output, node.input()->fields()), reader, isSame};
    }
    const std::optional<ColumnSource> source = sourceOf(node, column);
    const bool isReader = outputs == nullptr && node.kind() != NodeKind::Exchange;
    return source ? lostTimeOf(*node.inputs()[source->input], source->column, isReader ? &node : reader) : LostTime();
}

/// As the binder writes where a TIMESTAMP meets a TIMESTAMP_LTZ, which Flink compares without a cast.
bool changesOnlyZone(const Expr& cast) {
    return cast.type().id == TypeId::TimestampLtz && cast.operand(0).type().id == TypeId::Timestamp;
}

/// A sum of columns, each with its sign, and of constant intervals.
struct TimeSum {
    std::vector<std::pair<int, int>> signedColumns;
    std::int64_t milliseconds = 0;
    bool isPlain = true;

    void add(const Expr& expr, int sign) {
        if (expr.isColumn()) {
            signedColumns.emplace_back(expr.index(), sign);
        } else if (expr.isLiteral() && !expr.isNullLiteral() && expr.type().id == TypeId::IntervalMillis) {
            milliseconds += sign * expr.value().integer();
        } else if (expr.is(Op::Plus) || expr.is(Op::Minus)) {
            add(expr.operand(0), sign);
            add(expr.operand(1), expr.is(Op::Plus) ? sign : -sign);
        } else if (expr.is(Op::Cast) &&
                   (expr.type().equalsIgnoringNullability(expr.operand(0).type()) || changesOnlyZone(expr))) {
            add(expr.operand(0), sign);
        } else {
            isPlain = false;
        }
    }
};

bool isTimestamp(const DataType& type) { return type.id == TypeId::Timestamp || type.id == TypeId::TimestampLtz; }

Exprs timeComparisonsOf(const Node& join) {
    Exprs conjuncts = conjunctsOf(joinOf(join)->condition);
    const int leftWidth = join.left()->width();
    std::erase_if(conjuncts, [&](const Expr& conjunct) {
        return !isComparison(conjunct.op()) || conjunct.is(Op::NotEquals) || !isTimestamp(conjunct.operand(0).type()) ||
               readsOnly(conjunct, 0, leftWidth) || readsOnly(conjunct, leftWidth, leftWidth + join.right()->width());
    });
    return conjuncts;
}

/// Gathers the bounds in a join's condition.
class BoundFinder {
public:
    explicit BoundFinder(const Node& join) : join_(join), row_(fieldsReadBy(join)) {}

    void add(const Expr& comparison) {
        TimeSum sum;
        sum.add(comparison.operand(0), 1);
        sum.add(comparison.operand(1), -1);
        std::ranges::sort(sum.signedColumns);
        if (!sum.isPlain || sum.signedColumns.size() != 2 ||
            sum.signedColumns[0].second == sum.signedColumns[1].second) {
            obstacle_ = say("in %1, the two times differ by more than a constant interval of days or less",
                            proseText(comparison, row_));
            return;
        }
        const auto [left, sign] = sum.signedColumns[0];
        const int right = sum.signedColumns[1].first - join_.left()->width();
        const TimeAttribute leftAttribute = attributeOf(*join_.left(), left);
        const TimeAttribute rightAttribute = attributeOf(*join_.right(), right);
        if (leftAttribute == TimeAttribute::None || rightAttribute == TimeAttribute::None) {
            obstacle_ = leftAttribute == TimeAttribute::None ? whyNoTimeAttribute(*join_.left(), left)
                                                             : whyNoTimeAttribute(*join_.right(), right);
        } else if (leftAttribute != rightAttribute) {
            obstacle_ = say("%1 compares an event time with a processing time", proseText(comparison, row_));
        } else {
            bound(sign > 0 ? comparison.op() : mirrored(comparison.op()), -sign * sum.milliseconds, {left, right});
        }
    }

    std::variant<IntervalJoin::Bounds, Message> result() const {
        if (lower_.size() == 1 && upper_.size() == 1 && lower_.front().columns == upper_.front().columns) {
            const auto [left, right] = lower_.front().columns;
            for (const auto& [input, column] : {std::pair(join_.left(), left), {join_.right(), right}}) {
                if (!input->fields()[column].type.isTimeAttribute()) {
                    return whyNoTimeAttribute(*input, column);
                }
            }
            return IntervalJoin::Bounds{left, right, {lower_.front().milliseconds}, {upper_.front().milliseconds}};
        }
        if (!obstacle_.isEmpty()) {
            return obstacle_;
        }
        if (lower_.empty() && upper_.empty()) {
            return say("its condition does not compare the times of its two inputs");
        }
        if (lower_.empty() || upper_.empty()) {
            const OneBound& only = lower_.empty() ? upper_.front() : lower_.front();
            const std::string name = displayName(row_[only.columns.first]);
            return lower_.empty() ? say("its condition bounds %1 only from above, so no watermark says when a row has "
                                        "met all its partners",
                                        name)
                                  : say("its condition bounds %1 only from below, so no watermark says when a row has "
                                        "met all its partners",
                                        name);
        }
        return say("its condition must have just one lower and one upper bound, on the same two times");
    }

private:
    struct OneBound {
        std::pair<int, int> columns;
        std::int64_t milliseconds = 0;
    };

    /// A regular join makes its inputs' times plain, which is then not the reason why it is one.
    static TimeAttribute attributeOf(const Node& input, int column) {
        if (const DataType& type = input.fields()[column].type; type.isTimeAttribute()) {
            return type.timeAttribute;
        }
        const LostTime lost = lostTimeOf(input, column);
        return lost.isSame && lost.reader == nullptr ? lost.was : TimeAttribute::None;
    }

    /// `left time - right time op milliseconds`.
    void bound(Op op, std::int64_t milliseconds, std::pair<int, int> columns) {
        if (op != Op::Less && op != Op::LessOrEqual) {
            lower_.push_back({columns, milliseconds + (op == Op::Greater ? 1 : 0)});
        }
        if (op != Op::Greater && op != Op::GreaterOrEqual) {
            upper_.push_back({columns, milliseconds - (op == Op::Less ? 1 : 0)});
        }
    }

    const Node& join_;
    Fields row_;
    std::vector<OneBound> lower_;
    std::vector<OneBound> upper_;
    Message obstacle_;
};

}  // namespace

Message whyNoTimeAttribute(const Node& node, int column) {
    const std::string name = displayName(node.fields()[column]);
    const LostTime lost = lostTimeOf(node, column);
    if (lost.was == TimeAttribute::None) {
        return say("%1 is no time attribute: it has no WATERMARK, and is no PROCTIME()", name);
    }
    const bool holdsRowsBack =
        lost.reader != nullptr && (joinOf(*lost.reader) != nullptr || lost.reader->kind() == NodeKind::Aggregate ||
                                   aggregationOf(*lost.reader) != nullptr);
    if (lost.isSame && holdsRowsBack) {
        return say("%1 is no time attribute after %2, which may send a row long after the watermark has passed it",
                   name, titleOf(*lost.reader));
    }
    return say("%1 is no time attribute: a cast or any other expression over one gives a plain value", name);
}

Join withoutTimeBounds(const NodeOf<IntervalJoin>& node) {
    const Exprs bounds = timeComparisonsOf(node);
    Exprs conjuncts = conjunctsOf(node.join.condition);
    const std::vector<int> times{node.bounds.leftTime, node.left()->width() + node.bounds.rightTime};
    std::erase_if(conjuncts, [&](const Expr& conjunct) {
        if (std::ranges::count(bounds, conjunct) == 0 || columnsRead(conjunct) != times) {
            return false;
        }
        TimeSum sum;
        sum.add(conjunct.operand(0), 1);
        sum.add(conjunct.operand(1), -1);
        return sum.isPlain && sum.signedColumns.size() == times.size();
    });
    return {node.join.type, allOf(conjuncts)};
}

std::variant<IntervalJoin::Bounds, Message> intervalBoundsOf(const Node& join) {
    if (const JoinType type = joinOf(join)->type; isSemiOrAnti(type)) {
        return say("the join is %1, and an interval join can be only inner or outer", nameOf(type));
    }
    const Exprs comparisons = timeComparisonsOf(join);
    BoundFinder finder(join);
    std::ranges::for_each(comparisons, [&](const Expr& comparison) { finder.add(comparison); });
    return finder.result();
}

bool comparesTimes(const Node& join) { return !timeComparisonsOf(join).empty(); }

std::optional<Message> whyNoDeduplication(const NodeOf<Rank>& rank) {
    if (rank.function != AggregateFunction::RowNumber) {
        return say("its function is %1, not ROW_NUMBER", nameOf(rank.function));
    }
    if (rank.first > 1 || rank.last != 1 || rank.lastColumn) {
        return say("it keeps other rows than the one with the number 1");
    }
    if (!rank.rankName.empty()) {
        return say("it delivers the row's number");
    }
    if (rank.order.size() != 1) {
        return say("it must be ordered by one time attribute alone, and is ordered by %1",
                   countedColumns(rank.order.size()));
    }
    const int column = rank.order.front().column;
    return rank.fields()[column].type.isTimeAttribute() ? std::nullopt
                                                        : std::optional(whyNoTimeAttribute(*rank.input(), column));
}

}  // namespace planstep
