#include "core/trace/json/plan_reader.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/well_formed.h"
#include "core/sql/parser/type_names.h"
#include "core/trace/json/saved_table.h"
#include "core/types/text/byte_codes.h"

namespace planstep::trace {
namespace {

// Expressions are shared, so a few of them can describe a tree that no machine could walk.
constexpr std::size_t largestExpression = 5'000'000;
constexpr std::size_t deepestExpression = 2'000;

template <class Enum, class NameOf>
std::optional<Enum> enumNamed(const Json& json, Enum first, Enum last, const NameOf& name) {
    for (auto each = static_cast<int>(first); json.is_string() && each <= static_cast<int>(last); ++each) {
        if (json.get_ref<const std::string&>() == name(static_cast<Enum>(each))) {
            return static_cast<Enum>(each);
        }
    }
    return std::nullopt;
}

}  // namespace

PlanReader::PlanReader(const Json& document, const Trace& trace, const Catalog& atHand)
    : document_(document),
      trace_(trace),
      expressionList_(listIn(document, "expressions")),
      operatorList_(listIn(document, "operators")),
      expressions_(expressionList_.size()),
      makers_(operatorList_.size()),
      given_(operatorList_.size()) {
    for (const Script& script : trace.scripts) {
        scripts_.push_back(std::make_shared<const Source>(Source{script.name, script.text, {}}));
    }
    for (const Json& each : listIn(document, "tables")) {
        tables_.push_back(table(each, atHand));
    }
}

TablePtr PlanReader::table(const Json& json, const Catalog& atHand) {
    Table saved;
    readMembers(json, saved);
    std::map<std::string, std::string> hints;
    std::optional<std::vector<Partition>> partitions;
    readMember(json, "hints", hints);
    readMember(json, "partitions", partitions);
    saved.hintedOptions = {hints.begin(), hints.end()};
    if (std::string connector; readMember(json, "connector", connector) && !connector.empty()) {
        saved.options["connector"] = connector;
    }
    if (std::string format; readMember(json, "format", format) && !format.empty()) {
        saved.options["format"] = format;
    }
    require(isWellFormed(saved, partitions), "a table");
    return withRowsAtHand(std::move(saved), std::move(partitions), atHand);
}

Basis PlanReader::basis() {
    Basis basis;
    const auto json = document_.find("basis");
    if (json == document_.end()) {
        std::ranges::for_each(tables_, [&](const TablePtr& each) { basis.catalog.put(each); });
        return basis;
    }
    std::vector<TablePtr> tables;
    std::vector<View> views;
    QualifiedName scope = basis.catalog.qualify({""});
    readMember(*json, "tables", tables);
    readMember(*json, "views", views);
    readMember(*json, "scope", scope);
    readMember(*json, "settings", basis.settings);
    readMember(*json, "statistics", basis.statistics);
    require(std::ranges::all_of(basis.statistics, [](const ScanStatistics& each) { return each.table != nullptr; }),
            "with its statistics' tables");
    std::ranges::for_each(tables, [&](const TablePtr& each) { basis.catalog.put(each); });
    for (View& view : views) {
        basis.catalog.put(std::make_shared<const View>(std::move(view)));
    }
    basis.catalog.use(scope.catalog, scope.database);
    return basis;
}

std::shared_ptr<const PlanReader::Given> PlanReader::given(const Json& position) {
    const std::size_t at = this->position(position, given_.size());
    const Json& json = operatorList_[at];
    if (!given_[at] && json.contains("notation")) {
        Given said;
        readMember(json, "notation", said.notation);
        readMember(json, "changelog", said.changelog);
        readMember(json, "tableName", said.tableName);
        readMember(json, "passesRowsOn", said.passesRowsOn);
        if (const Json& rowTypes = listIn(document_, "rowTypes"); json.contains("rowType")) {
            read(rowTypes[this->position(json["rowType"], rowTypes.size())], said.columns);
        }
        given_[at] = std::make_shared<const Given>(std::move(said));
    }
    return given_[at];
}

Plan PlanReader::node(const Json& position, const Plans& inputs) {
    const std::size_t at = this->position(position, makers_.size());
    if (!makers_[at]) {
        makers_[at] = maker(operatorList_[at]);
    }
    return makers_[at](inputs);
}

std::function<Plan(const Plans&)> PlanReader::maker(const Json& json) {
    std::function<Plan(const Plans&)> make = [](const Plans& /*inputs*/) { return nullptr; };
    const auto kind = json.contains("operator")
                          ? enumNamed(json["operator"], NodeKind{}, NodeKind{std::tuple_size_v<Operators> - 1},
                                      [](NodeKind each) { return nameOf(each); })
                          : std::nullopt;
    if (!kind) {
        return make;
    }
    try {
        bool isPhysical = false;
        std::string changelog;
        readMember(json, "physical", isPhysical);
        readMember(json, "changelog", changelog);
        withOperatorType(*kind, [&]<class Operator>() {
            Operator op;
            readMember(json, "members", op);
            make = [op = std::move(op), isPhysical, mode = ChangelogMode::parse(changelog)](const Plans& inputs) {
                return isWellFormed(op, inputs)
                           ? makeNode(op, inputs, isPhysical ? Convention::Physical : Convention::Logical, mode)
                           : nullptr;
            };
        });
    } catch (const Error&) {
        // A later version, or Flink, may have what this one lacks. The node is still drawn.
        openExpressions_ = 0;
    }
    return make;
}

void PlanReader::read(const Json& json, TablePtr& table) { table = tables_[position(json, tables_.size())]; }

void PlanReader::read(const Json& json, Plan& plan) {
    plan = trace_.nodes.plan(static_cast<NodeId>(position(json, trace_.nodes.size())));
}

void PlanReader::read(const Json& json, DataType& type) {
    require(json.is_string(), "a type");
    const auto [known, isNew] = types_.try_emplace(json.get_ref<const std::string&>(), DataType::of(TypeId::Raw));
    if (isNew) {
        std::string_view name = known->first;
        std::size_t attribute = timeAttributeMarks.size() - 1;
        while (!name.ends_with(timeAttributeMarks[attribute])) {
            --attribute;
        }
        name.remove_suffix(timeAttributeMarks[attribute].size());
        try {
            known->second = sql::parseType(name, sql::TypeSyntax::Exact);
            known->second.timeAttribute = static_cast<TimeAttribute>(attribute);
        } catch (const Error&) {
            // A type of Flink's that planstep lacks can be planned and not run.
            known->second.nullable = !name.ends_with("NOT NULL");
        }
    }
    type = known->second;
}

void PlanReader::read(const Json& json, Decimal& number) {
    const auto parsed = json.is_string() ? Decimal::parse(json.get<std::string>()) : std::nullopt;
    require(parsed.has_value(), "a decimal");
    number = *parsed;
}

void PlanReader::read(const Json& json, Duration& duration) {
    require(json.is_number_integer(), "a number");
    duration.milliseconds = json;
}

void PlanReader::read(const Json& json, Value& value) {
    if (json.is_boolean()) {
        value = Value::ofBoolean(json);
    } else if (json.is_number_integer()) {
        value = Value::ofInteger(json);
    } else if (json.is_string()) {
        value = Value::ofString(json);
    } else if (double real = 0; readMember(json, "real", real)) {
        value = Value::ofReal(real);
    } else if (Decimal decimal; readMember(json, "decimal", decimal)) {
        value = Value::ofDecimal(decimal);
    } else if (std::string digits; readMember(json, "bytes", digits)) {
        std::optional<std::string> bytes = fromHex(digits);
        require(bytes.has_value(), "hexadecimal");
        value = Value::ofBytes(std::move(*bytes));
    } else {
        require(json.is_null(), "a value");
    }
}

void PlanReader::read(const Json& json, RangeSet& values) {
    std::vector<Range> ranges;
    read(json, ranges);
    values = RangeSet(std::move(ranges));
}

void PlanReader::read(const Json& json, Op& op) {
    const auto named = enumNamed(json, Op::Equals, Op::GreaterOrEqual, [](Op each) { return functionOf(each).name; });
    require(named.has_value(), "a comparison");
    op = *named;
}

void PlanReader::read(const Json& json, AggregateFunction& function) {
    const auto named = enumNamed(json, AggregateFunction::Count, AggregateFunction::Lead,
                                 [](AggregateFunction each) { return nameOf(each); });
    require(named.has_value(), "a known function");
    function = *named;
}

void PlanReader::read(const Json& json, SourceSpan& sql) {
    Source source{.name = "the trace"};
    read(json, source.text);
    const std::size_t length = source.text.size();
    sql = length == 0 ? SourceSpan() : SourceSpan{std::make_shared<const Source>(std::move(source)), 0, length};
}

void PlanReader::read(const Json& json, Expr& expr) {
    expr = json.is_null() ? Expr() : expression(position(json, expressions_.size())).expr;
}

const PlanReader::ReadExpression& PlanReader::expression(std::size_t position) {
    if (expressions_[position].expr) {
        return expressions_[position];
    }
    require(++openExpressions_ <= deepestExpression, "an expression of a usual depth");
    const Json& json = expressionList_[position];
    ReadExpression result;
    Exprs operands;
    for (const Json& each : listIn(json, "operands")) {
        const ReadExpression& operand = expression(this->position(each, position));
        operands.push_back(operand.expr);
        result.size += operand.size;
        result.depth = std::max(result.depth, operand.depth + 1);
    }
    --openExpressions_;
    require(result.size <= largestExpression && result.depth <= deepestExpression, "an expression of a usual size");
    result.expr = expressionOver(json, std::move(operands));
    if (std::string spelling; readMember(json, "spelling", spelling)) {
        result.expr = result.expr.spelled(std::move(spelling));
    }
    if (Place place; readMember(json, "place", place)) {
        require(std::cmp_less(place.script, scripts_.size()) && place.begin <= place.end &&
                    place.end <= scripts_[place.script]->text.size(),
                "a place in the SQL");
        result.expr = result.expr.at({scripts_[place.script], place.begin, place.end});
    }
    return expressions_[position] = std::move(result);
}

Expr PlanReader::expressionOver(const Json& json, Exprs operands) {
    DataType type;
    readMember(json, "type", type);
    Expr expr;
    if (int index = 0; readMember(json, "column", index)) {
        expr = Expr::column(index, type);
    } else if (Value value; readMember(json, "literal", value)) {
        expr = Expr::literal(std::move(value), type);
    } else if (std::string name; readMember(json, "call", name)) {
        return call(json, name, std::move(operands), type);
    } else if (Sarg sarg; readMember(json, "search", sarg) && operands.size() == 1) {
        expr = Expr::search(operands.front(), std::move(sarg));
    } else if (OuterColumn outer; readMember(json, "outer", outer)) {
        expr = Expr::outerColumn(std::move(outer), type);
    } else if (Subquery subquery; readMember(json, "subquery", subquery) && subquery.plan) {
        expr = Expr::subquery(std::move(subquery), std::move(operands), type);
    } else if (Over over; readMember(json, "over", over)) {
        expr = Expr::over(std::move(over), std::move(operands), type);
    }
    require(expr && isWellFormed(expr), "an expression");
    return expr;
}

Expr PlanReader::call(const Json& json, const std::string& name, Exprs operands, const DataType& type) {
    const Function* function = name == "-" && operands.size() == 1 ? &functionOf(Op::Negate) : findFunction(name);
    if (function == nullptr || !fitsCall(*function, operands, type)) {
        return Expr::call(opaqueFunction(name), std::move(operands), type);
    }
    // Flink's types do not say which text is JSON.
    const bool isDocument = type.isString() && resultTypeOf(*function, operands).value_or(type).isJsonDocument();
    Expr made =
        Expr::call(*function, operands, isDocument ? DataType::jsonDocument().withNullable(type.nullable) : type);
    if (std::size_t draw = 0; readMember(json, "draw", draw)) {
        const Expr& first = draws_.try_emplace(draw, made).first->second;
        return &first.function() == function ? first.withOperands(std::move(operands)).withType(type) : made;
    }
    return made;
}

}  // namespace planstep::trace
