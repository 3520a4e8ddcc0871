#include <algorithm>

#include "core/plan/streams/column_sources.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/estimates/operator_views.h"

namespace planstep {
namespace {

using Sizes = std::vector<Quantity>;

Quantity sizeOfType(const DataType& type) {
    constexpr double assumedEntries = 16;
    switch (type.id) {
        case TypeId::Null:
        case TypeId::Symbol:
        case TypeId::Boolean:
        case TypeId::TinyInt: return 1;
        case TypeId::Char: return byDefault(1);
        case TypeId::SmallInt: return 2;
        case TypeId::Int:
        case TypeId::Float:
        case TypeId::IntervalMillis: return 4;
        case TypeId::BigInt:
        case TypeId::Double:
        case TypeId::IntervalMonths: return 8;
        case TypeId::Varchar: return byDefault(12);
        case TypeId::FixedBinary:
        case TypeId::Raw:
        case TypeId::Binary: return byDefault(16);
        case TypeId::Row:
        case TypeId::Array:
        case TypeId::Multiset:
        case TypeId::Map: {
            Quantity entry;
            for (const Field& child : *type.children) {
                entry = entry + sizeOfType(child.type);
            }
            return type.id == TypeId::Row ? entry : entry * byDefault(assumedEntries);
        }
        default: return 12;
    }
}

Quantity sizeOfValue(const Value& value, const DataType& type) {
    if (value.isNull()) {
        return 1;
    }
    if (value.isString() && type.isString()) {
        const auto startsCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
        return 2 * static_cast<double>(std::ranges::count_if(value.string(), startsCharacter));
    }
    return sizeOfType(type);
}

Quantity sizeOfExpression(const Expr& expr, const Sizes& input) {
    if (expr.isColumn()) {
        return input[expr.index()];
    }
    if (expr.isLiteral()) {
        return sizeOfValue(expr.value(), expr.type());
    }
    for (const Expr& operand : expr.operands()) {
        if (operand.type().id == expr.type().id) {
            return sizeOfExpression(operand, input);
        }
    }
    return sizeOfType(expr.type());
}

Quantity sizeOfScanned(Metadata& metadata, const Node& scan, int column) {
    const ColumnStatistics& statistics = metadata.columnStatistics(scan, column);
    const DataType& type = scan.fields()[column].type;
    const bool hasStatistics =
        statistics.distinct || statistics.nulls || !statistics.min.isNull() || !statistics.max.isNull();
    if (type.isNumber() && hasStatistics) {
        return 8;  // Flink's catalog describes every number as a long or a double
    }
    if (statistics.averageLength) {
        return {*statistics.averageLength, provenanceOf(statistics.origin)};
    }
    return sizeOfType(type);
}

Quantity sizeInValues(const Values& values, int column) {
    const DataType& type = values.columns[column].type;
    Quantity sum;
    for (const std::vector<Value>& row : values.rows) {
        sum = sum + sizeOfValue(row[column], type);
    }
    return values.rows.empty() ? sizeOfType(type) : sum / static_cast<double>(values.rows.size());
}

Quantity sizeInUnion(Metadata& metadata, const Node& node, int column) {
    Quantity sum;
    for (const Plan& input : node.inputs()) {
        sum = sum + metadata.columnSizes(input)[column];
    }
    return sum / static_cast<double>(node.inputs().size());
}

Quantity sizeInExpand(Metadata& metadata, const NodeOf<Expand>& expand, int column) {
    for (const Exprs& projection : expand.projections) {
        if (projection[column].isColumn()) {
            return metadata.columnSizes(expand.input())[projection[column].index()];
        }
    }
    return sizeOfType(expand.fields()[column].type);
}

/// The sizes of the leading columns, which the operator takes from its inputs or computes from them.
Sizes derivedSizes(Metadata& metadata, const Node& node) {
    Sizes sizes;
    sizes.reserve(node.fields().size());
    if (const auto calc = CalcView::of(node); calc && calc->outputs != nullptr) {
        const Sizes& input = metadata.columnSizes(node.input());
        for (const Expr& output : *calc->outputs) {
            sizes.push_back(sizeOfExpression(output, input));
        }
    } else if (const auto aggregate = AggregateView::of(node)) {
        const Sizes& input = metadata.columnSizes(node.input());
        for (const int column : aggregate->passed) {
            sizes.push_back(input[column]);
        }
    } else if (node.kind() != NodeKind::LookupJoin && node.kind() != NodeKind::Snapshot &&
               node.kind() != NodeKind::StatementSet && aggregationOf(node) == nullptr) {
        for (const Plan& input : node.inputs()) {
            if (sizes.size() < node.fields().size()) {
                std::ranges::copy(metadata.columnSizes(input), std::back_inserter(sizes));
            }
        }
    }
    return sizes;
}

}  // namespace

std::vector<Quantity> estimateColumnSizes(Metadata& metadata, const Node& node) {
    const auto completed = [&](Sizes sizes, const auto& sizeOf) {
        while (std::ssize(sizes) < node.width()) {
            sizes.push_back(sizeOf(static_cast<int>(sizes.size())));
        }
        return sizes;
    };
    switch (node.kind()) {
        case NodeKind::Scan: return completed({}, [&](int column) { return sizeOfScanned(metadata, node, column); });
        case NodeKind::Values:
            return completed({}, [&](int column) { return sizeInValues(node.to<Values>(), column); });
        case NodeKind::SetOperation:
            return completed({}, [&](int column) { return sizeInUnion(metadata, node, column); });
        case NodeKind::Expand:
            return completed({}, [&](int column) { return sizeInExpand(metadata, node.to<Expand>(), column); });
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Calc:
        case NodeKind::Join:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Aggregate:
        case NodeKind::Window:
        case NodeKind::Sort:
        case NodeKind::TableFunction:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
        case NodeKind::Rank:
        case NodeKind::StatementSet:
        case NodeKind::WatermarkAssigner:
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
        case NodeKind::Exchange:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Limit: break;
    }

    return completed(derivedSizes(metadata, node), [&](int column) { return sizeOfType(node.fields()[column].type); });
}

bool isFixedLength(const DataType& type) {
    switch (type.id) {
        case TypeId::Decimal: return type.precision <= 18;
        case TypeId::Timestamp:
        case TypeId::TimestampLtz: return type.precision <= 3;
        default: return !type.isString() && type.isScalar();
    }
}

}  // namespace planstep
