#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/sql/binder/expressions/part_access.h"
#include "core/sql/parser/token_stream.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

/// The function that a bare, unquoted word calls, if any.
const Function* functionWithoutParentheses(const ast::Name& name) {
    const std::string written = asciiUpper(name.span.text());
    return isOneOf(written, "CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP LOCALTIME LOCALTIMESTAMP PI")
               ? findFunction(written)
               : nullptr;
}

}  // namespace

Expr ExpressionBinder::bindForm(const ast::Name& name, const SourceSpan& span) {
    if (expansion_ != nullptr) {
        const Function* function = functionWithoutParentheses(name);
        return function != nullptr ? callAt(*function, {}, span) : parameterNamed(name);
    }
    const auto alias = [&](bool wanted) {
        return clause_.findAlias && clause_.aliasesFirst == wanted ? clause_.findAlias(name) : Expr();
    };
    Expr found = alias(true);
    for (const bool exactCase : {true, false}) {
        found = found ? found : findColumn(name, exactCase);
    }
    found = found ? found : alias(false);
    if (found) {
        return found.at(span);
    }
    if (const Function* function = functionWithoutParentheses(name)) {
        return callAt(*function, {}, span);
    }
    failUnknownColumn(name);
}

Expr ExpressionBinder::bindForm(const ast::FieldAccess& access, const SourceSpan& span) {
    return fieldOf(bind(*access.row), access.field.text, span, context_.extensions);
}

/// Looks in this query's row, and then in those of the queries around it. A null handle if there is none.
Expr ExpressionBinder::findColumn(const ast::Name& name, bool exactCase) {
    for (ExpressionBinder* level = this; level != nullptr; level = level->environment_.outer) {
        const auto match = level->scope_.find(name, exactCase);
        if (!match) {
            // A table's name hides the same name further out.
            if (name.parts.size() > 1 && level->scope_.hasTable({name.parts.front()})) {
                return {};
            }
            continue;
        }
        Expr value = level->valueOf(*match->column, name.span);
        value = level == this ? value : level->seenFromSubquery(value);
        for (std::size_t part = match->partsUsed; part < name.parts.size(); ++part) {
            value = fieldOf(value, name.parts[part], name.span, context_.extensions);
        }
        return value;
    }
    return {};
}

Expr ExpressionBinder::valueOf(const Scope::Column& column, const SourceSpan& span) {
    if (column.refusal) {
        throw Unsupported(say("the computed column '%1' cannot be used: %2", column.name, column.refusal->message()),
                          span);
    }
    context_.mentions.columns.insert(column.name);
    if (column.positions.size() == 1) {
        return columnOf(row_, column.positions.front()).at(span);
    }
    Exprs sides = columnsOf(row_, column.positions);
    coercion_.unify(sides, say("the columns of USING"));
    return callAt(Op::Coalesce, std::move(sides), span);
}

Expr ExpressionBinder::seenFromSubquery(const Expr& expr) {
    if (!variable_) {
        variable_ = context_.nextVariable++;
    }
    return replaceColumns(expr, [&](const Expr& column) {
        const auto index = static_cast<std::size_t>(column.index());
        const std::string name = index < row_.size() ? row_[index].name : fmt::format("$f{}", index);
        const bool nullable = column.type().nullable || clause_.padsKeys();
        return Expr::outerColumn({*variable_, column.index(), name}, column.type().withNullable(nullable));
    });
}

void ExpressionBinder::failUnknownColumn(const ast::Name& name) const {
    const std::vector<std::string> qualifier(name.parts.begin(), name.parts.end() - 1);
    std::vector<std::string> tables;
    std::vector<std::string> columns;
    bool qualifierIsKnown = qualifier.empty();
    for (const ExpressionBinder* level = this; level != nullptr; level = level->environment_.outer) {
        const Scope& scope = level->scope_;
        std::ranges::copy(scope.tableNames(), std::back_inserter(tables));
        if (!scope.columns().empty() && (qualifier.empty() || scope.hasTable(qualifier))) {
            qualifierIsKnown = true;
            for (const Scope::Column* column : scope.expand(qualifier, name.span)) {
                columns.push_back(column->name);
            }
        }
    }
    if (!qualifierIsKnown) {
        // Any one-letter alias is near any other.
        Message advice = qualifier.back().size() > 1 ? didYouMean(qualifier.back(), tables) : Message();
        if (advice.isEmpty() && !tables.empty()) {
            advice = say("; %1 can see %2", clause_.name, joined(tables));
        }
        throw Error(ErrorCode::UnknownTable, say("unknown table '%1'%2", joined(qualifier, "."), advice), name.span);
    }
    Message advice = didYouMean(name.parts.back(), columns);
    if (advice.isEmpty() && name.span.text().starts_with('"')) {
        advice = say("; a string takes single quotes");
    }
    throw Error(say("unknown column '%1'%2", joined(name.parts, "."), advice), name.span);
}

}  // namespace planstep::sql
