#include "core/plan/notation/expr_text.h"

#include <span>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "core/plan/notation/literal_text.h"
#include "core/plan/notation/plan_text.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

std::string frameEndText(const WindowFrame::End& end) {
    switch (end.edge) {
        case WindowFrame::Edge::UnboundedPreceding: return "UNBOUNDED PRECEDING";
        case WindowFrame::Edge::Preceding: return fmt::format("{} PRECEDING", end.distance.toString());
        case WindowFrame::Edge::CurrentRow: return "CURRENT ROW";
        case WindowFrame::Edge::Following: return fmt::format("{} FOLLOWING", end.distance.toString());
        case WindowFrame::Edge::UnboundedFollowing: break;
    }
    return "UNBOUNDED FOLLOWING";
}

/// Inside an expression, Flink indents a plan by two spaces a level and draws no lines.
void appendIndentedPlan(const Node& node, std::size_t depth, std::string& text) {
    text += std::string(2 * depth, ' ') + flinkNotation(node).toString() + "\n";
    for (const Plan& input : node.inputs()) {
        appendIndentedPlan(*input, depth + 1, text);
    }
}

/// Flink's prefix notation, in its logical or its physical form.
class PrefixPrinter {
public:
    PrefixPrinter(const Fields* names, LiteralStyle style, bool castsWithAs = false)
        : names_(names), style_(style), castsWithAs_(castsWithAs) {}

    std::string print(const Expr& expr) const {
        switch (expr.kind()) {
            case ExprKind::Column:
                return names_ != nullptr ? names_->at(expr.index()).name
                                         : fmt::format(FMT_COMPILE("${}"), expr.index());
            case ExprKind::Literal: return literalText(expr.value(), expr.type(), style_, expr.spelling());
            case ExprKind::Call: return call(expr);
            case ExprKind::Search:
                return fmt::format("SEARCH({}, {})", print(expr.operand(0)),
                                   castsWithAs_ ? typedSargText(expr.sarg(), expr.operand(0).type())
                                                : sargText(expr.sarg(), expr.operand(0).type()));
            case ExprKind::OuterColumn:
                return fmt::format("$cor{}.{}", expr.asOuterColumn().variable, expr.asOuterColumn().name);
            case ExprKind::Subquery: return subquery(expr);
            case ExprKind::Over: break;
        }
        return over(expr);
    }

private:
    std::string list(std::span<const Expr> exprs) const {
        return joined(exprs, ", ", [this](const Expr& expr) { return print(expr); });
    }

    std::string call(const Expr& expr) const {
        const std::string_view name = expr.spelling().empty() ? expr.function().name : expr.spelling();
        if (expr.is(Op::FieldAccess)) {
            return print(expr.operand(0)) + "." + expr.operand(1).value().string();
        }
        if (!expr.is(Op::Cast) && !expr.is(Op::TryCast)) {
            return fmt::format(FMT_COMPILE("{}({})"), name, list(expr.operands()));
        }
        if (style_ == LiteralStyle::Plain) {
            return fmt::format("{}({} AS {})", name, list(expr.operands()), plannerName(expr.type()));
        }
        const std::string type = digestTypeName(expr.type()) + (expr.type().nullable ? "" : " NOT NULL");
        return castsWithAs_ ? fmt::format("{}({} AS {})", name, list(expr.operands()), type)
                            : fmt::format("{}({}):{}", name, list(expr.operands()), type);
    }

    std::string subquery(const Expr& expr) const {
        const Subquery& subquery = expr.asSubquery();
        static constexpr std::string_view names[] = {"$SCALAR_QUERY", "EXISTS", "IN", " SOME"};
        std::string text(subquery.kind == Subquery::Kind::Some ? functionOf(subquery.comparison).name : "");
        text += subquery.holdsWithNaN ? " OR NaN" : "";
        text += fmt::format("{}({}{}{{\n", names[static_cast<std::size_t>(subquery.kind)], list(expr.operands()),
                            expr.operands().empty() ? "" : ", ");
        appendIndentedPlan(*subquery.plan, 0, text);
        return text + "})";
    }

    std::string over(const Expr& expr) const {
        const Over& over = expr.asOver();
        const std::span<const Expr> operands = expr.operands();
        std::vector<std::string> clauses;
        if (over.partitionCount > 0) {
            clauses.push_back("PARTITION BY " + list(operands.subspan(over.argumentCount, over.partitionCount)));
        }
        if (!over.order.empty()) {
            auto key = operands.end() - std::ssize(over.order);
            clauses.push_back("ORDER BY " + joined(over.order, ", ", [&](const SortOrder& order) {
                                  // The digest names the place of NULLs where it is not Calcite's default, which sorts
                                  // them high.
                                  const char* nulls = order.nullsFirst ? " NULLS FIRST" : " NULLS LAST";
                                  return print(*key++) + (order.descending ? " DESC" : "") +
                                         (order.nullsFirst != order.descending ? nulls : "");
                              }));
        }
        if (over.frame != WindowFrame{} && !over.order.empty() && !ignoresFrame(over.function)) {
            const bool endsHere = over.frame.end.edge == WindowFrame::Edge::CurrentRow;
            clauses.push_back(endsHere ? (over.frame.countsRows ? "ROWS " : "RANGE ") + frameEndText(over.frame.start)
                                       : frameText(over.frame));
        }
        return fmt::format("{}({}{}) OVER ({})", nameOf(over.function), over.distinct ? "DISTINCT " : "",
                           list(operands.first(over.argumentCount)), joined(clauses, " "));
    }

    const Fields* names_;
    LiteralStyle style_;
    bool castsWithAs_;
};

}  // namespace

std::string digestText(const Expr& expr) { return PrefixPrinter(nullptr, LiteralStyle::Typed).print(expr); }

std::string physicalText(const Expr& expr, const Fields& input) {
    return PrefixPrinter(&input, LiteralStyle::Plain).print(expr);
}

std::string streamingText(const Expr& expr, const Fields& input) {
    return PrefixPrinter(&input, LiteralStyle::Typed, true).print(expr);
}

std::string namedDigestText(const Expr& expr, const Fields& input) {
    return PrefixPrinter(&input, LiteralStyle::Typed).print(expr);
}

std::string frameText(const WindowFrame& frame) {
    return fmt::format("{} BETWEEN {} AND {}", frame.countsRows ? "ROWS" : "RANGE", frameEndText(frame.start),
                       frameEndText(frame.end));
}

std::string displayName(const Field& field) {
    if (field.origin.empty()) {
        return field.name;
    }
    return field.tableAlias.empty() ? field.origin : field.tableAlias + field.origin.substr(field.origin.find('.'));
}

}  // namespace planstep
