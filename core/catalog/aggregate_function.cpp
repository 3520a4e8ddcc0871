#include "core/catalog/aggregate_function.h"

#include <algorithm>
#include <array>

#include "core/catalog/function_types.h"
#include "core/types/text/strings.h"
#include "core/types/type_rules.h"

namespace planstep {
namespace {

using enum AggregateFunction;
using signatures::Takes;

struct Name {
    std::string_view text;
    AggregateFunction function;
    bool isWritable = true;
};

/// A function's first name is the one that plans print.
constexpr auto names = std::to_array<Name>({
    {"COUNT", Count},
    {"SUM", Sum},
    {"$SUM0", Sum0, false},
    {"AVG", Avg},
    {"MIN", Min},
    {"MAX", Max},
    {"STDDEV_POP", StddevPop},
    {"STDDEV_SAMP", StddevSamp},
    {"STDDEV", StddevSamp},
    {"VAR_POP", VarPop},
    {"VAR_SAMP", VarSamp},
    {"VARIANCE", VarSamp},
    {"LISTAGG", ListAgg},
    {"FIRST_VALUE", FirstValue},
    {"LAST_VALUE", LastValue},
    {"SINGLE_VALUE", SingleValue},
    {"AUXILIARY_GROUP", AuxiliaryGroup, false},
    {"GROUPING", Grouping},
    {"GROUPING_ID", Grouping},
    {"ARRAY_AGG", ArrayAgg},
    {"COLLECT", Collect},
    {"$ORDERED_ARRAY_AGG", OrderedArrayAgg, false},
    {"PERCENTILE_CONT", PercentileCont},
    {"PERCENTILE_DISC", PercentileDisc},
    {"MODE", Mode},
    {"BIT_AND", BitAnd},
    {"BIT_OR", BitOr},
    {"BIT_XOR", BitXor},
    {"SKEWNESS", Skewness},
    {"KURTOSIS", Kurtosis},
    {"PRODUCT", Product},
    {"ARG_MIN", ArgMin},
    {"ARG_MAX", ArgMax},
    {"CORR", Corr},
    {"COVAR_POP", CovarPop},
    {"COVAR_SAMP", CovarSamp},
    {"REGR_SLOPE", RegrSlope},
    {"NTH_VALUE", NthValue},
    {"LAG_IGNORE_NULLS", LagIgnoringNulls, false},
    {"LEAD_IGNORE_NULLS", LeadIgnoringNulls, false},
    {"ROW_NUMBER", RowNumber},
    {"RANK", Rank},
    {"DENSE_RANK", DenseRank},
    {"PERCENT_RANK", PercentRank},
    {"CUME_DIST", CumeDist},
    {"NTILE", Ntile},
    {"LAG", Lag},
    {"LEAD", Lead},
});

std::vector<Takes> parametersOf(AggregateFunction function) {
    switch (function) {
        case Count: return {Takes::Optional, Takes::Any, Takes::Repeated};
        case Grouping: return {Takes::Any, Takes::Repeated};
        case Min:
        case Max:
        case FirstValue:
        case LastValue:
        case SingleValue:
        case ArrayAgg:
        case Collect:
        case Mode:
        case AuxiliaryGroup: return {Takes::Any};
        case OrderedArrayAgg: return {Takes::Any, Takes::Bytes};
        case ArgMin:
        case ArgMax: return {Takes::Any, Takes::Any};
        case PercentileDisc: return {Takes::Any, Takes::Number};
        case PercentileCont:
        case Corr:
        case CovarPop:
        case CovarSamp:
        case RegrSlope: return {Takes::Number, Takes::Number};
        case NthValue: return {Takes::Any, Takes::Integer};
        case ListAgg: return {Takes::Text, Takes::Optional, Takes::Text};
        case RowNumber:
        case Rank:
        case DenseRank:
        case PercentRank:
        case CumeDist: return {};
        case BitAnd:
        case BitOr:
        case BitXor:
        case Ntile: return {Takes::Integer};
        case LagIgnoringNulls:
        case LeadIgnoringNulls:
        case Lag:
        case Lead: return {Takes::Any, Takes::Optional, Takes::Integer, Takes::Any};
        default: return {Takes::Number};
    }
}

/// A decimal grows to 38 digits and at least `leastScale`; other numbers keep their type.
DataType accumulated(const DataType& argument, int leastScale) {
    if (argument.id == TypeId::Decimal) {
        return DataType::decimal(DataType::maxDecimalPrecision, std::max(argument.scale, leastScale));
    }
    return argument.id == TypeId::Null ? DataType::of(TypeId::Int) : argument;
}

std::optional<DataType> neighbourType(const std::vector<DataType>& arguments) {
    const bool hasDefault = arguments.size() == 3;
    if (hasDefault && !commonType(arguments[0], arguments[2])) {
        return std::nullopt;
    }
    return arguments[0].withNullable(!hasDefault || std::ranges::any_of(arguments, &DataType::nullable));
}

}  // namespace

std::string_view nameOf(AggregateFunction function) {
    return std::ranges::find(names, function, &Name::function)->text;
}

std::optional<AggregateFunction> findAggregate(std::string_view name) {
    for (const Name& each : names) {
        if (each.isWritable && equalsIgnoringCase(each.text, name)) {
            return each.function;
        }
    }
    return std::nullopt;
}

std::vector<std::string> aggregateNames() {
    std::vector<std::string> writable;
    for (const Name& each : names) {
        if (each.isWritable) {
            writable.emplace_back(each.text);
        }
    }
    return writable;
}

bool isFlinks(AggregateFunction function) {
    return (function < OrderedArrayAgg || function > NthValue) && function != LagIgnoringNulls &&
           function != LeadIgnoringNulls;
}

bool takesParameter(AggregateFunction function) {
    return function == ListAgg || function == PercentileCont || function == PercentileDisc || function == NthValue ||
           readsNeighbour(function);
}

bool dependsOnRowOrder(AggregateFunction function) {
    static constexpr AggregateFunction functions[] = {FirstValue, LastValue, ListAgg, ArrayAgg,
                                                      NthValue,   RowNumber, Ntile};
    return readsNeighbour(function) || std::ranges::find(functions, function) != std::end(functions);
}

std::optional<DataType> aggregateResultType(AggregateFunction function, const std::vector<DataType>& arguments,
                                            bool mayBeEmpty) {
    std::vector<Operand> operands(arguments.size());
    std::ranges::transform(arguments, operands.begin(), [](const DataType& type) { return Operand{type}; });
    if (!signatures::fits(operands, parametersOf(function))) {
        return std::nullopt;
    }
    DataType first = arguments.empty() ? DataType{} : arguments[0];
    first.timeAttribute = TimeAttribute::None;
    const bool nullable = mayBeEmpty || first.nullable;
    switch (function) {
        case Sum: return accumulated(first, 0).withNullable(nullable);
        case Sum0: return accumulated(first, 0).notNull();
        case Avg:
        case StddevPop:
        case VarPop: return accumulated(first, 6).withNullable(nullable);
        case StddevSamp:
        case VarSamp: return accumulated(first, 6).withNullable(true);
        case Min:
        case Max:
        case FirstValue:
        case LastValue:
        case SingleValue: return first.withNullable(nullable);
        case ListAgg: return DataType::of(TypeId::Varchar).withNullable(nullable);
        case AuxiliaryGroup: return arguments[0];
        case ArrayAgg:
        case OrderedArrayAgg: return DataType::array(first).withNullable(mayBeEmpty);
        case Collect: return DataType::multiset(first).withNullable(mayBeEmpty);
        case PercentileDisc:
        case Mode:
        case ArgMin:
        case ArgMax:
        case NthValue: return first.withNullable(true);
        case PercentileCont:
        case Skewness:
        case Kurtosis:
        case Product:
        case Corr:
        case CovarPop:
        case CovarSamp:
        case RegrSlope: return DataType::of(TypeId::Double);
        case BitAnd:
        case BitOr:
        case BitXor: return DataType::of(TypeId::BigInt);
        case PercentRank:
        case CumeDist: return DataType::of(TypeId::Double).notNull();
        case LagIgnoringNulls:
        case LeadIgnoringNulls:
        case Lag:
        case Lead: return neighbourType(arguments);
        default: return DataType::of(TypeId::BigInt).notNull();
    }
}

Fields aggregateBuffers(AggregateFunction function, const std::vector<DataType>& arguments) {
    const DataType first = arguments.empty() ? DataType{} : arguments[0].withNullable(true);
    const DataType count = DataType::of(TypeId::BigInt).notNull();
    const DataType text = DataType::of(TypeId::Varchar);
    switch (function) {
        case Count: return {{arguments.empty() ? "count1" : "count", count}};
        case Sum:
        case Sum0: return {{"sum", accumulated(first, 0).withNullable(function == Sum)}};
        case Min: return {{"min", first}};
        case Max: return {{"max", first}};
        case Avg: {
            const DataType sum = first.id == TypeId::Decimal
                                     ? accumulated(first, 0)
                                     : DataType::of(first.isApproximate() ? TypeId::Double : TypeId::BigInt);
            return {{"sum", sum}, {"count", count}};
        }
        case SingleValue: return {{"value", first}, {"count", count}};
        case ListAgg: return {{"accDelimiter", text}, {"concatAcc", text}};
        case AuxiliaryGroup: return {{"value", first}};
        case ArrayAgg: return {{"", DataType::array(first)}};
        case Collect: return {{"", DataType::multiset(first)}};
        default: return {};
    }
}

}  // namespace planstep
