#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/sql/binder/expressions/aggregation.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/sql/binder/expressions/part_access.h"
#include "core/sql/binder/queries/table_call_binder.h"
#include "core/sql/binder/spellings/function_spellings.h"
#include "core/sql/binder/spellings/time_formats.h"
#include "core/sql/parser/literals.h"
#include "core/sql/parser/token_stream.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

/// The functions that are EXTRACT by another name, and their units.
const std::map<std::string_view, std::string_view>& datePartFunctions() {
    static const std::map<std::string_view, std::string_view> units{
        {"YEAR", "YEAR"}, {"QUARTER", "QUARTER"}, {"MONTH", "MONTH"},   {"WEEK", "WEEK"},
        {"DAY", "DAY"},   {"DAYOFMONTH", "DAY"},  {"DAYOFWEEK", "DOW"}, {"DAYOFYEAR", "DOY"},
        {"HOUR", "HOUR"}, {"MINUTE", "MINUTE"},   {"SECOND", "SECOND"}};
    return units;
}

constexpr std::string_view shorthands = "NULLIF SQRT TIMESTAMPADD TYPEOF CURRENT_DATABASE UNNEST";

void requireArguments(std::string_view name, const Arguments& arguments, std::size_t count, const SourceSpan& span) {
    if (arguments.size() != count) {
        throw Error(count == 1 ? say("%1 takes 1 argument, not %2", name, arguments.size())
                               : say("%1 takes %2 arguments, not %3", name, count, arguments.size()),
                    span);
    }
}

bool isKnownFunction(const std::string& name) {
    const Function* function = findFunction(name);
    const bool isPlanners =
        function != nullptr && (function->op == Op::MaterializedProctime || function->op == Op::Reinterpret);
    return (function != nullptr && !isPlanners) || datePartFunctions().contains(name) || isOneOf(name, shorthands) ||
           !spellingsOf(name).empty();
}

[[noreturn]] void failUnknownFunction(const ast::Identifier& function) {
    const std::string name = asciiUpper(function.text);
    if (isOneOf(name,
                "CURRENT_WATERMARK SOURCE_WATERMARK GROUP_ID PRINT MATCH_ROWTIME MATCH_PROCTIME STREAMRECORD_TIMESTAMP "
                "AGG_DECIMAL_PLUS AGG_DECIMAL_MINUS HIVE_AGG_DECIMAL_PLUS")) {
        refuse(say("Flink's function %1", name), say("choose Flink as the planner"), function.span);
    }
    if (name == ast::mixedInterval) {
        throw Error(say("an interval with both months and days can only be added to a time, or subtracted from one"),
                    function.span);
    }
    if (isOneOf(name, "GENERATE_SERIES RANGE")) {
        throw Error(say("%1 is a table, and stands in FROM", name), function.span);
    }
    std::vector<std::string> known = functionNames();
    std::ranges::copy(aggregateNames(), std::back_inserter(known));
    for (const auto& part : datePartFunctions()) {
        known.emplace_back(part.first);
    }
    std::ranges::copy(splitList(shorthands, ' '), std::back_inserter(known));
    std::ranges::copy(spelledNames(), std::back_inserter(known));
    const Message advice = didYouMean(name, known);
    throw Unsupported(say("unknown function '%1'%2", function.text,
                          advice.isEmpty() ? say("; SHOW FUNCTIONS lists the known ones") : advice),
                      function.span);
}

/// In Java's notation a `%` is itself, so MySQL's `%Y-%m` would give no error, and nonsense.
void requireJavaFormat(const Expr& format) {
    if (format.isLiteral() && format.value().isString() && format.value().string().find("%Y") != std::string::npos) {
        throw Error(
            say("DATE_FORMAT takes a format as in Java; write %1",
                enquoted(javaTimeFormat(format.value().string(), TimeFormatDialect::MySql, format.span()), '\'')),
            format.span());
    }
}

/// Flink resolves its newer functions as it does a user's: it keeps the name's letter case, and types a NULL for a
/// text.
Expr asFlinkResolves(const Expr& call, const std::string& written) {
    const std::string name = asciiUpper(written);
    const bool isNewer =
        isOneOf(name, "COALESCE IFNULL GREATEST LEAST SPLIT") || name.starts_with("ARRAY_") || name.starts_with("MAP_");
    if (!isNewer || call.kind() != ExprKind::Call || call.function().name != name) {
        return call;
    }
    Exprs operands = call.operands();
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const auto fitsAs = [&](const DataType& type) {
            Exprs typed = operands;
            typed[i] = nullLiteral(type);
            return resultTypeOf(call.function(), typed).has_value();
        };
        const DataType text = DataType::of(TypeId::Varchar, 1);
        if (operands[i].type().id == TypeId::Null && fitsAs(text) && !fitsAs(DataType::of(TypeId::Int))) {
            operands[i] = nullLiteral(text).at(operands[i].span());
        }
    }
    return call.withOperands(std::move(operands)).spelled(written == name ? "" : written);
}

/// As the databases that have the habit write it.
Expr asText(const Expr& value) {
    const DataType& type = value.type();
    if (type.isString() || !type.isScalar() || type.id == TypeId::Null) {
        return value;
    }
    const Expr text = convertTo(value, DataType::of(TypeId::Varchar));
    return type.id == TypeId::Boolean ? makeCall(*findFunction("LOWER"), {text}) : text;
}

}  // namespace

Exprs valuesOf(const Arguments& arguments) {
    Exprs values(arguments.size());
    std::ranges::transform(arguments, values.begin(), &Argument::value);
    return values;
}

Expr ExpressionBinder::bindForm(const ast::Call& call, const SourceSpan& span) {
    std::string name = asciiUpper(call.function.text);
    if (expansion_ == nullptr && context_.catalog.hasFunction(name.substr(name.rfind('.') + 1))) {
        refuse(say("the user-defined function '%1'", call.function.text),
               say("one of your own runs in Flink, which takes its jar with --jar"), call.function.span);
    }
    if (const std::optional<std::string> other = renamedFunction(name)) {
        context_.extensions.noteSpelling(name, *other);
        name = *other;
    }
    if (isAggregateCall(name, call.arguments.size())) {
        return bindAggregateCall(name, call, span);
    }
    if (!isKnownFunction(name)) {
        if (Expr property = bindWindowProperty(call, span)) {
            return property;
        }
        failUnknownFunction(call.function);
    }
    if (call.distinct || call.filter != nullptr || call.window != nullptr || !call.order.empty() ||
        call.nulls != ast::NullTreatment::Unsaid) {
        throw Error(say("%1 is not an aggregate function, so it takes no DISTINCT, FILTER or OVER", name), span);
    }
    return asFlinkResolves(applyFunction(name, bindArguments(name, call.arguments), span), call.function.text);
}

Arguments ExpressionBinder::bindArguments(const std::string& name, const ast::Expressions& written) {
    Arguments arguments;
    arguments.reserve(written.size());
    for (const ast::Expression* each : written) {
        const auto* word = each->as<ast::Name>();
        const bool isUnit = word != nullptr && expansion_ == nullptr &&
                            takesUnitAt(name, arguments.size(), written.size()) && timeUnitNamed(each->span.text());
        const std::size_t before = context_.expressionParts;
        Expr value = isUnit ? stringLiteral(word->parts.front()) : bind(*each);
        arguments.push_back({std::move(value), each->span.text(), context_.expressionParts - before});
    }
    return arguments;
}

/// Flink's own meaning comes first, and then what other databases make of the call.
Expr ExpressionBinder::applyFunction(const std::string& name, const Arguments& arguments, const SourceSpan& span) {
    if (Expr shorthand = applyShorthand(name, arguments, span)) {
        return shorthand;
    }
    Exprs operands = valuesOf(arguments);
    const Function* function = findFunction(name);
    if (!operands.empty() && isOneOf(name, "COALESCE IFNULL ARRAY")) {
        coercion_.unify(operands, say("the arguments of %1", name));
    }
    if (name == "DATE_FORMAT" && operands.size() == 2) {
        requireJavaFormat(operands[1]);
    }
    const bool countsFromEnd = name == "ITEM" && operands.size() == 2 && operands[0].type().id == TypeId::Array &&
                               operands[1].isLiteral() && operands[1].value().isInteger() &&
                               operands[1].value().integer() < 0;
    if (function != nullptr && !function->isFlinks) {
        context_.extensions.note(name);
    }
    if (std::optional<DataType> type =
            function != nullptr && !countsFromEnd ? resultTypeOf(*function, operands) : std::nullopt) {
        return Expr::call(*function, std::move(operands), *std::move(type)).at(span);
    }
    if (Expr spelled = applySpelling(name, arguments, nullptr, span)) {
        return spelled;
    }
    if (function == nullptr) {
        failToFitSpellings(name, operands, span);
    }
    return adaptedCall(*function, std::move(operands), span);
}

/// For operands that do not fit as they are.
Expr ExpressionBinder::adaptedCall(const Function& function, Exprs operands, const SourceSpan& span) {
    Exprs adapted = operands;
    std::ranges::transform(adapted, adapted.begin(),
                           isOneOf(function.name, "|| CONCAT CONCAT_WS") ? asText : withShape);
    if (!resultTypeOf(function, adapted)) {
        return callAt(function, std::move(operands), span);
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (!adapted[i].isSameObject(operands[i]) && operands[i].span()) {
            context_.extensions.noteSpelling(
                fmt::format("{} of {}", function.name, sqlName(operands[i].type())),
                adapted[i].type().isString()
                    ? fmt::format("CAST({} AS STRING)", operands[i].span().text())
                    : fmt::format("JSON_QUERY({}, '$' RETURNING ARRAY<STRING>)", operands[i].span().text()));
        }
    }
    return callAt(function, std::move(adapted), span);
}

/// The functions that plans spell with others. A null handle for the rest.
Expr ExpressionBinder::applyShorthand(const std::string& name, const Arguments& arguments, const SourceSpan& span) {
    if (name == "ITEM" && arguments.size() == 2) {
        return itemOf(arguments[0].value, arguments[1].value, span, context_.extensions);
    }
    const auto part = datePartFunctions().find(name);
    if (part == datePartFunctions().end() && !isOneOf(name, shorthands)) {
        return {};
    }
    requireArguments(name, arguments,
                     name == "CURRENT_DATABASE" ? 0
                     : name == "NULLIF"         ? 2
                     : name == "TIMESTAMPADD"   ? 3
                                                : 1,
                     span);
    const auto text = [&](std::string value) {
        return Expr::literal(Value::ofString(std::move(value)), DataType::of(TypeId::Varchar)).at(span);
    };
    if (name == "CURRENT_DATABASE") {
        return text(context_.catalog.currentDatabase());
    }
    const Expr& first = arguments[0].value;
    if (name == "TYPEOF") {
        return text(sqlNameWithNullability(first.type()));
    }
    if (name == "TIMESTAMPADD") {
        return addToTimestamp(valuesOf(arguments), span);
    }
    if (name == "NULLIF") {
        context_.countRepeatedParts(arguments[0].parts - 1, first.span());
        const Expr equal = coercion_.compare(Op::Equals, first, arguments[1].value, span);
        return coercion_.choose({equal, nullLiteral(first.type()), first}, span);
    }
    if (name == "SQRT") {
        if (!first.type().isNumber() && !first.isNullLiteral()) {
            throw Error(say("cannot apply 'SQRT' to (%1); expected a number", sqlName(first.type())), span);
        }
        return callAt(*findFunction("POWER"), {first, numberLiteral("0.5", span)}, span);
    }
    if (name == "UNNEST") {
        const Expr array = asCollection(first);
        if (!clause_.takesUnnest || array.type().id == TypeId::Map) {
            throw Error(say("UNNEST cannot stand here; write %1",
                            fmt::format("FROM … CROSS JOIN UNNEST({}) AS u (name)", arguments[0].text)),
                        span);
        }
        context_.extensions.noteSpelling("SELECT UNNEST(…)", "FROM … CROSS JOIN UNNEST(…) AS u (name)");
        return Expr::call(unnestInSelect, {array}, array.type().child(0).withNullable(true)).at(span);
    }
    const Exprs operands{symbolLiteral(std::string(part->second)), first};
    if (!resultTypeOf(functionOf(Op::Extract), operands)) {
        throw Error(
            say("%1 needs a date, a time or an interval, but this is %2; use CAST", name, sqlName(first.type())), span);
    }
    return callAt(Op::Extract, operands, span);
}

Expr ExpressionBinder::addToTimestamp(const Exprs& arguments, const SourceSpan& span) {
    const std::string& keyword = arguments[0].value().string();
    const auto unit = intervalUnit(keyword);
    if (!unit) {
        refuse(say("TIMESTAMPADD in %1", keyword), arguments[0].span());
    }
    const Expr step = callAt(Op::Times, {intervalLiteral("1", *unit, *unit, span), arguments[1]}, span);
    const Expr sum = callAt(Op::Plus, {arguments[2], step}, span);
    const bool addsTimeOfDay = sum.type().id == TypeId::Date && isOneOf(*unit, "HOUR MINUTE SECOND MILLISECOND");
    const DataType timestamp = DataType::of(TypeId::Timestamp);
    return addsTimeOfDay ? sum.withType(timestamp.withNullable(sum.type().nullable)) : sum;
}

}  // namespace planstep::sql
