#include "core/sql/binder/queries/select_binder.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "core/plan/unique_keys.h"
#include "core/sql/binder/expressions/aggregation.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/sql/binder/queries/from_binder.h"
#include "core/sql/binder/queries/select_stages.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

std::string defaultName(const ast::Expression& expression, std::size_t position) {
    if (const auto* name = expression.as<ast::Name>()) {
        return name->parts.back();
    }
    const auto* access = expression.as<ast::FieldAccess>();
    return access != nullptr ? access->field.text : fmt::format("EXPR${}", position);
}

std::optional<std::int64_t> ordinalIn(const ast::Expression& expression) {
    const auto* literal = expression.as<ast::Literal>();
    const bool isOrdinal = literal != nullptr && literal->value.type().isInteger();
    return isOrdinal ? std::optional(literal->value.value().integer()) : std::nullopt;
}

/// The value of a condition, where its form and its types tell it without any simplification.
std::optional<bool> evidentValue(const Expr& condition) {
    if (condition.isTrue() || condition.isFalse()) {
        return condition.isTrue();
    }
    if ((condition.is(Op::IsNull) || condition.is(Op::IsNotNull)) && !condition.operand(0).type().nullable) {
        return condition.is(Op::IsNotNull);
    }
    const auto negated = condition.is(Op::Not) ? evidentValue(condition.operand(0)) : std::nullopt;
    return negated ? std::optional(!*negated) : std::nullopt;
}

/// Binds the clauses of a SELECT that follow FROM.
class SelectBinder {
public:
    SelectBinder(const ast::Select& select, const Environment& environment, FromClause from)
        : select_(select),
          environment_(environment),
          evaluator_(environment.context.evaluator),
          from_(std::move(from)) {}

    Relation bind(const ast::Query& query, RowOrder order) {
        ExpressionBinder binder(environment_, from_.scope, from_.plan->fields(), {});
        expandItems(binder);
        Plan plan = filtered();
        Aggregation aggregation(plan, from_.stateTtl);
        const ast::Expressions keysOfAll = select_.groupsByAll ? positionsOfKeys(binder) : ast::Expressions();
        aggregation.groupBy(keysOfAll.empty() ? select_.groupBy : std::vector{ast::GroupingElement{.keys = keysOfAll}},
                            [&](const ast::Expression& key) {
                                binder.enter({.name = say("GROUP BY"), .findAlias = aliasFinder(binder)});
                                const Expr window = binder.bindGroupWindow(key, aggregation, plan);
                                return window ? window : bindGroupKey(key, binder);
                            });

        binder.enter(selectListClause(aggregation, binder));
        bindItems(binder, aggregation);
        const std::vector<std::string> resultNames = names_;

        Sort sort{bindOrder(query.ordering.items, binder, aggregation), query.ordering.offset, query.ordering.fetch};
        const Collation orderOfFirstRows = sort.keys;
        if (order == RowOrder::Ignored && !sort.limits()) {
            sort.keys.clear();
        }
        if (sort.keys.empty() && select_.distinctOn.empty()) {
            outputs_.resize(resultNames.size());
            names_ = resultNames;
        }
        const auto sortedWidth = static_cast<int>(outputs_.size());
        std::vector<int> distinctKeys;
        for (const ast::Expression* key : select_.distinctOn) {
            distinctKeys.push_back(columnFor(bindOrderKey(*key, binder)));
        }
        const Expr qualify = bindQualify(binder, aggregation);

        binder.enter(
            {say("HAVING"), &aggregation, nullptr, [&](const ast::Name& name) { return itemForHaving(name); }});
        const Expr having = select_.having != nullptr ? binder.bindCondition(*select_.having) : Expr();

        plan = aggregation.isNeeded() || having ? aggregated(aggregation, having) : projected(plan);
        plan = qualify ? makeFilter(plan, retype(qualify, plan->fields())) : plan;
        plan = distinctKeys.empty() ? plan : firstRowOfEach(plan, distinctKeys, orderOfFirstRows);
        plan = plan->width() == sortedWidth ? plan : selectColumns(plan, indexRange(0, sortedWidth));
        plan = select_.distinct ? distinctRows(plan) : plan;
        plan = sort.keys.empty() && !sort.limits() ? plan : makeNode(std::move(sort), {plan});
        const auto width = static_cast<int>(resultNames.size());
        return {plan->width() == width ? plan : selectColumns(plan, indexRange(0, width)), resultNames};
    }

private:
    /// A select item after `*` has been spelled out: an expression to bind, or a column's value.
    struct Item {
        const ast::Expression* expression = nullptr;
        Expr value;
        /// How many parts it has, once bound.
        std::size_t parts = 0;
    };

    Plan filtered() {
        if (select_.where == nullptr) {
            return from_.plan;
        }
        ExpressionBinder binder(environment_, from_.scope, from_.plan->fields(), {});
        binder.enter({.name = say("WHERE"), .findAlias = aliasFinder(binder)});
        const Expr condition = binder.bindCondition(*select_.where);
        return evidentValue(condition) == true ? from_.plan : makeFilter(from_.plan, condition);
    }

    Clause selectListClause(Aggregation& aggregation, ExpressionBinder& binder) {
        return {.name = say("the select list"),
                .aggregation = &aggregation,
                .windows = &select_.windows,
                .findAlias = aliasFinder(binder),
                .takesUnnest = true};
    }

    /// Beyond Flink, a name that no column has may be the alias of a select item. One item sees only those before it.
    std::function<Expr(const ast::Name&)> aliasFinder(ExpressionBinder& binder) {
        return [this, &binder](const ast::Name& name) {
            const std::vector<std::size_t> positions = itemsNamed(name);
            if (positions.empty() || positions.front() >= visibleItems_) {
                return Expr();
            }
            const std::size_t position = positions.front();
            BindingContext& context = environment_.context;
            context.extensions.note(name.parts.front(),
                                    say("an alias is known only outside its SELECT, so repeat the expression"));
            const bool isBound = position < outputs_.size();
            Expr value = isBound ? outputs_[position] : bindItem(position, binder);
            context.countRepeatedParts(isBound ? items_[position].parts : 1, name.span);
            if (!isBound && !value.isDeterministic()) {
                throw Error(say("'%1' is random, and would get another value here; compute it in a subquery",
                                name.parts.front()),
                            name.span);
            }
            return value;
        };
    }

    /// A name that `*` repeats gets its suffix at once, so that an outer query can use it.
    void expandItems(ExpressionBinder& binder) {
        for (const ast::SelectItem& item : select_.items) {
            if (item.expression != nullptr) {
                names_.push_back(item.alias ? item.alias->text : nameOfItem(*item.expression));
                items_.push_back({item.expression});
                continue;
            }
            expandStar(item, binder);
        }
        if (items_.empty()) {
            throw Error(say("no column is left in the select list"), select_.items.front().span);
        }
        visibleItems_ = items_.size();
        const std::vector<std::string> unique = uniqueNames(names_);
        for (std::size_t i = 0; i < items_.size(); ++i) {
            names_[i] = items_[i].expression == nullptr ? unique[i] : names_[i];
            itemsByLowerName_[asciiLower(names_[i])].push_back(i);
        }
    }

    void expandStar(const ast::SelectItem& star, ExpressionBinder& binder) {
        const std::vector<const Scope::Column*> columns = from_.scope.expand(star.qualifier, star.span);
        std::vector<std::string> names;
        std::ranges::transform(columns, std::back_inserter(names), &Scope::Column::name);
        std::map<std::string, const ast::StarChange*> changes;
        for (const ast::StarChange& change : star.changes) {
            if (!changes.emplace(names[columnPosition(names, change.column)], &change).second) {
                throw Error(say("column '%1' is given twice", change.column.text), change.column.span);
            }
        }
        for (const Scope::Column* column : columns) {
            const ast::StarChange* change = changes.contains(column->name) ? changes[column->name] : nullptr;
            if (change != nullptr && change->value != nullptr) {
                names_.push_back(column->name);
                items_.push_back({change->value});
            } else if (change == nullptr || change->name) {
                names_.push_back(change != nullptr ? change->name->text : column->name);
                items_.push_back({nullptr, binder.valueOf(*column, star.span)});
            }
        }
    }

    /// A column keeps the letter case of its declaration.
    std::string nameOfItem(const ast::Expression& expression) const {
        const auto* name = expression.as<ast::Name>();
        if (name != nullptr && !from_.scope.find(*name, true)) {
            const auto match = from_.scope.find(*name, false);
            if (match && match->partsUsed == name->parts.size()) {
                return match->column->name;
            }
        }
        return defaultName(expression, names_.size());
    }

    Expr bindItem(std::size_t position, ExpressionBinder& binder) {
        Item& item = items_[position];
        const std::size_t partsBefore = environment_.context.expressionParts;
        const std::size_t visible = std::exchange(visibleItems_, position);
        Expr value = item.expression != nullptr ? binder.bind(*item.expression) : item.value;
        visibleItems_ = visible;
        item.parts = environment_.context.expressionParts - partsBefore;
        return value;
    }

    /// A null handle if it has an aggregate or a window function.
    Expr itemAsKey(std::size_t position, ExpressionBinder& binder) {
        Aggregation trial(from_.plan);
        Clause clause = selectListClause(trial, binder);
        clause.takesUnnest = false;
        binder.enter(std::move(clause));
        const Expr item = bindItem(position, binder);
        binder.enter({.name = say("GROUP BY"), .findAlias = aliasFinder(binder)});
        return trial.isNeeded() || item.contains(ExprKind::Over) ? Expr() : item;
    }

    /// What GROUP BY ALL stands for. A constant is no key.
    ast::Expressions positionsOfKeys(ExpressionBinder& binder) {
        ast::Expressions keys;
        for (std::size_t position = 0; position < items_.size(); ++position) {
            if (const Expr item = itemAsKey(position, binder); item && !columnsRead(item).empty()) {
                keys.push_back(&madeKeys_.emplace_back(
                    ast::Expression{ast::Literal{integerLiteral(static_cast<std::int64_t>(position) + 1)}}));
            }
        }
        return keys;
    }

    void bindItems(ExpressionBinder& binder, Aggregation& aggregation) {
        for (std::size_t i = 0; i < items_.size(); ++i) {
            outputs_.push_back(bindItem(i, binder));
            aggregation.offerName(outputs_.back(), names_[i]);
        }
    }

    /// The select items of that name. Another letter case counts only if no column has the name as written.
    std::vector<std::size_t> itemsNamed(const ast::Name& name) const {
        const auto found = itemsByLowerName_.find(asciiLower(name.parts.front()));
        if (name.parts.size() > 1 || found == itemsByLowerName_.end()) {
            return {};
        }
        std::vector<std::size_t> exact = found->second;
        std::erase_if(exact, [&](std::size_t position) { return names_[position] != name.parts.front(); });
        return exact.empty() && !from_.scope.find(name, true) ? found->second : exact;
    }

    /// A null handle if there is none.
    Expr itemNamed(const ast::Name& name) const {
        Expr item;
        for (const std::size_t position : itemsNamed(name)) {
            if (item && item != outputs_[position]) {
                throw Error(say("'%1' is ambiguous: two select items have that name", name.parts[0]), name.span);
            }
            item = outputs_[position];
        }
        return item;
    }

    Expr itemForHaving(const ast::Name& name) const {
        Expr item = itemNamed(name);
        if (item && item.contains(ExprKind::Over)) {
            throw Error(say("a window function is not allowed in HAVING"), name.span);
        }
        return item;
    }

    /// Beyond Flink, a key may be a select item's position, or its alias where no column has that name.
    Expr bindGroupKey(const ast::Expression& key, ExpressionBinder& binder) {
        if (const auto* name = key.as<ast::Name>(); name != nullptr && !from_.scope.find(*name, false)) {
            const std::vector<std::size_t> positions = itemsNamed(*name);
            return positions.size() == 1 ? bindItem(positions.front(), binder) : binder.bind(key);
        }
        const auto ordinal = ordinalIn(key);
        if (ordinal && *ordinal >= 1 && std::cmp_less_equal(*ordinal, items_.size())) {
            // To Flink the number is a constant, and so it stays where the item could not be a key.
            if (Expr item = itemAsKey(*ordinal - 1, binder)) {
                return item;
            }
        }
        return binder.bind(key);
    }

    /// Appends the keys that the select list lacks to it.
    Collation bindOrder(const std::vector<ast::OrderItem>& items, ExpressionBinder& binder, Aggregation& aggregation) {
        binder.enter({say("ORDER BY"), &aggregation, &select_.windows,
                      [&](const ast::Name& name) { return itemNamed(name); }, true});
        std::unordered_map<Expr, int, ExprHash> columns;
        for (std::size_t i = 0; i < outputs_.size() && !items.empty(); ++i) {
            columns.try_emplace(outputs_[i], i);
        }
        Collation keys;
        for (const ast::OrderItem& item : items) {
            if (item.key == nullptr) {
                std::ranges::transform(indexRange(0, static_cast<int>(items_.size())), std::back_inserter(keys),
                                       [&](int column) { return SortKey{column, item.order}; });
                break;
            }
            const Expr key = bindOrderKey(*item.key, binder);
            const auto [entry, isNew] = columns.try_emplace(key, outputs_.size());
            if (isNew && select_.distinct) {
                throw Error(say("with SELECT DISTINCT, what ORDER BY sorts by must be in the select list"),
                            item.key->span);
            }
            if (isNew) {
                names_.push_back(defaultName(*item.key, outputs_.size()));
                outputs_.push_back(key);
            }
            if (std::ranges::find(keys, entry->second, &SortKey::column) == keys.end()) {
                keys.push_back({entry->second, item.order});
            }
        }
        return keys;
    }

    Expr bindOrderKey(const ast::Expression& key, ExpressionBinder& binder) const {
        const auto ordinal = ordinalIn(key);
        if (ordinal && (*ordinal < 1 || std::cmp_greater(*ordinal, items_.size()))) {
            throw Error(
                say("the position %1 is out of range: the select list has %2", *ordinal, countedColumns(items_.size())),
                key.span);
        }
        return ordinal ? outputs_[*ordinal - 1] : binder.bind(key);
    }

    /// Appends it to the select list, unless that has it.
    int columnFor(const Expr& value) {
        const auto position = std::ranges::find(outputs_, value) - outputs_.begin();
        if (position == std::ssize(outputs_)) {
            names_.push_back(fmt::format("EXPR${}", position));
            outputs_.push_back(value);
        }
        return static_cast<int>(position);
    }

    /// Over the select list, which gets a column for what it tests. A null handle if there is none.
    Expr bindQualify(ExpressionBinder& binder, Aggregation& aggregation) {
        if (select_.qualify == nullptr) {
            return {};
        }
        binder.enter(
            {say("QUALIFY"), &aggregation, &select_.windows, [&](const ast::Name& name) { return itemNamed(name); }});
        const Expr condition = binder.bindCondition(*select_.qualify);
        const auto asColumn = [&](const Expr& value) { return Expr::column(columnFor(value), value.type()); };
        // Flink's planner knows a top-N by a comparison of the rank with a number.
        return isComparison(condition.op()) && condition.operand(1).isLiteral()
                   ? condition.withOperands({asColumn(condition.operand(0)), condition.operand(1)})
                   : asColumn(condition);
    }

    Plan aggregated(Aggregation& aggregation, const Expr& having) {
        Plan plan = aggregation.build(evaluator_);
        for (Expr& output : outputs_) {
            output = aggregation.lift(output);
        }
        if (having) {
            Expr lifted = aggregation.lift(having);
            plan = withSharedDraws(plan, lifted, outputs_);
            const Expr condition = simplifyCondition(lifted, evaluator_);
            plan = condition.isTrue()    ? plan
                   : condition.isFalse() ? emptyValues(plan->fields())
                                         : makeFilter(plan, condition);
        }
        return isIdentity(outputs_, *plan) && names_ == namesOf(plan->fields()) ? plan : projected(plan);
    }

    Plan projected(const Plan& rows) {
        const Plan input = withUnnested(rows, outputs_);
        Exprs simplified;
        simplified.reserve(outputs_.size());
        for (const Expr& output : outputs_) {
            simplified.push_back(simplifyKeepingType(output, evaluator_));
        }
        return makeProject(input, std::move(simplified), names_);
    }

    const ast::Select& select_;
    const Environment& environment_;
    const ConstantEvaluator& evaluator_;
    FromClause from_;
    std::vector<Item> items_;
    /// How many of them an alias may name.
    std::size_t visibleItems_ = 0;
    std::deque<ast::Expression> madeKeys_;
    std::unordered_map<std::string, std::vector<std::size_t>> itemsByLowerName_;
    /// Of the select items, and then of the sort keys that are not among them.
    Exprs outputs_;
    std::vector<std::string> names_;
};

}  // namespace

Relation bindSelect(const ast::Select& select, const ast::Query& query, const Environment& environment,
                    RowOrder order) {
    return SelectBinder(select, environment, bindFrom(select, environment)).bind(query, order);
}

Relation bindOrdered(const Relation& body, const ast::Query& query, const Environment& environment, RowOrder order) {
    const ast::Select all{.items = {{.span = query.span}}};
    return SelectBinder(all, environment, {body.plan, Scope({}, Scope::columnsNamed(body.names))}).bind(query, order);
}

}  // namespace planstep::sql
