#include <algorithm>
#include <iterator>
#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/simplify/simplifier.h"

namespace planstep::simplification {
namespace {

using ExprSet = std::unordered_set<Expr, ExprHash>;

/// The tests of one operand among the terms of an AND or OR.
struct TestGroup {
    std::vector<std::size_t> positions;
    std::vector<const RangeTest*> tests;
    std::optional<Sarg> combined;

    /// Flink counts the ranges that an OR accepts, and those that an AND rejects.
    bool isComplex(Op connective) const {
        if (!combined) {
            return false;
        }
        const bool isAnd = connective == Op::And;
        const RangeSet values = isAnd ? combined->values.complement() : combined->values;
        const std::size_t ranges = isOneComparison(values) ? 1 : values.ranges().size();
        return ranges + (combined->nullAs == (isAnd ? NullAs::False : NullAs::True) ? 1 : 0) > 1;
    }

    bool isTrivial() const {
        return combined &&
               (combined->values.isEmpty() || combined->values.isAll() || isOneComparison(combined->values));
    }
};

/// From the first of the terms to the last, if they stand in one script.
SourceSpan spanOver(const Exprs& terms, const std::vector<std::size_t>& positions) {
    SourceSpan whole = terms[positions.front()].span();
    for (const std::size_t position : positions) {
        const SourceSpan& span = terms[position].span();
        if (span.source == whole.source) {
            whole.begin = std::min(whole.begin, span.begin);
            whole.end = std::max(whole.end, span.end);
        }
    }
    return whole;
}

/// Leaves one term of the group: the one that says it all if `keepSpelling`, or else a new one in the first's place.
void collapse(Exprs& terms, const TestGroup& group, NullAs unknownAs, bool keepSpelling) {
    const auto saysItAll = [&](const RangeTest* test) {
        const auto answer = [&](NullAs nullAs) { return nullAs == NullAs::Unknown ? unknownAs : nullAs; };
        return test->sarg.values == group.combined->values &&
               answer(test->sarg.nullAs) == answer(group.combined->nullAs);
    };
    std::size_t kept = group.positions.front();
    const auto strongest = keepSpelling ? std::ranges::find_if(group.tests, saysItAll) : group.tests.end();
    if (strongest != group.tests.end()) {
        kept = group.positions[strongest - group.tests.begin()];
    } else {
        const Expr merged = conditionFor({group.tests.front()->operand, *group.combined}, unknownAs);
        if (keepSpelling && merged.kind() == ExprKind::Search) {
            return;
        }
        // A lone term that is already in its shortest form keeps its own literal.
        const bool startsWithLiteral = terms[kept].operand(0).isLiteral();
        if (group.tests.size() > 1) {
            terms[kept] = merged.at(spanOver(terms, group.positions));
        } else if (startsWithLiteral) {
            const Expr& term = terms[kept];
            terms[kept] = makeCall(mirrored(term.op()), {term.operand(1), term.operand(0)}).at(term.span());
        }
    }
    for (const std::size_t position : group.positions) {
        if (position != kept) {
            terms[position] = {};
        }
    }
}

using TestGroups = std::unordered_map<Expr, TestGroup, ExprHash>;

/// The groups point into `tests`, which has an entry for each term.
TestGroups groupByColumn(const std::vector<std::optional<RangeTest>>& tests, Op connective) {
    TestGroups groups;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        if (tests[i]) {
            TestGroup& group = groups[tests[i]->operand];
            group.positions.push_back(i);
            group.tests.push_back(&*tests[i]);
        }
    }
    for (auto& [operand, group] : groups) {
        group.combined = combineTests(connective, group.tests);
    }
    return groups;
}

/// Joins the tests of each column into one set of values. Flink rewrites all of them as soon as one set is
/// complex, or if that leaves a single plain test; otherwise it only drops the weaker comparisons of an AND.
void mergeColumnTests(Exprs& terms, Op connective, NullAs unknownAs) {
    std::vector<std::optional<RangeTest>> tests(terms.size());
    std::ranges::transform(terms, tests.begin(), asColumnTest);
    TestGroups groups = groupByColumn(tests, connective);
    const bool rewriteAll = std::ranges::any_of(groups, [&](const auto& entry) {
        const TestGroup& group = entry.second;
        return group.isComplex(connective) ||
               (terms.size() > 1 && group.tests.size() == terms.size() && group.isTrivial());
    });
    if (!rewriteAll && connective == Op::And) {
        for (std::size_t i = 0; i < terms.size(); ++i) {
            if (terms[i].kind() == ExprKind::Search) {
                tests[i].reset();
            }
        }
        groups = groupByColumn(tests, connective);
    }
    for (const auto& [operand, group] : groups) {
        const bool excludesNothing =
            group.combined && group.tests.size() > 1 && group.combined->values.isAll() &&
            std::ranges::all_of(group.positions, [&](std::size_t i) { return terms[i].is(Op::NotEquals); });
        if (group.combined && (rewriteAll || connective == Op::And || excludesNothing)) {
            collapse(terms, group, unknownAs, !rewriteAll);
        }
    }
    std::erase_if(terms, [](const Expr& term) { return !term; });
}

/// Flat, and without repeats and the constant that changes nothing.
Exprs flattened(Op connective, const Exprs& terms) {
    Exprs flat;
    for (const Expr& term : terms) {
        for (Expr& part : connective == Op::And ? conjunctsOf(term) : disjunctsOf(term)) {
            flat.push_back(std::move(part));
        }
    }
    return withoutRepeats(flat);
}

/// The operands that cannot be NULL if all terms are true, because they are compared.
ExprSet comparedOperands(const Exprs& terms) {
    ExprSet operands;
    for (const Expr& term : terms) {
        const bool isIn = term.kind() == ExprKind::Subquery && term.asSubquery().kind == Subquery::Kind::In;
        if ((!isComparison(term.op()) && !isIn) || !term.isDeterministic()) {
            continue;
        }
        for (const Expr& operand : term.operands()) {
            operands.insert(operand);
            if (operand.is(Op::Cast)) {
                operands.insert(operand.operand(0));
            }
        }
    }
    return operands;
}

/// Drops the null tests that comparisons imply. False if a null test contradicts one.
bool resolveNullTests(Exprs& terms) {
    if (std::ranges::none_of(terms, [](const Expr& term) { return term.is(Op::IsNull) || term.is(Op::IsNotNull); })) {
        return true;
    }
    const ExprSet compared = comparedOperands(terms);
    const auto tests = [&](Op op) {
        return [&compared, op](const Expr& term) { return term.is(op) && compared.contains(term.operand(0)); };
    };
    std::erase_if(terms, tests(Op::IsNotNull));
    return std::ranges::none_of(terms, tests(Op::IsNull));
}

/// Drops `a = b` where both are equated with one literal. False if the literals differ.
bool resolveEqualities(Exprs& terms) {
    std::unordered_map<Expr, Value, ExprHash> constants;
    for (const Expr& term : terms) {
        const auto test = term.is(Op::Equals) ? asColumnTest(term) : std::nullopt;
        if (test && !test->operand.type().isApproximate()) {
            constants.emplace(test->operand, test->sarg.values.ranges().front().low.value);
        }
    }
    bool consistent = true;
    std::erase_if(terms, [&](const Expr& term) {
        if (!term.is(Op::Equals) || !constants.contains(term.operand(0)) || !constants.contains(term.operand(1)) ||
            !term.operand(0).type().equalsIgnoringNullability(term.operand(1).type())) {
            return false;
        }
        consistent = consistent && constants.at(term.operand(0)) == constants.at(term.operand(1));
        return true;
    });
    return consistent;
}

/// Whether one term is the opposite of another, as in `a < b AND a >= b`.
bool hasContraryTerms(const Exprs& terms) {
    const ExprSet all(terms.begin(), terms.end());
    return std::ranges::any_of(terms, [&](const Expr& term) {
        const auto contrary = term.is(Op::Not) || negated(term.op()) ? pushNot(term) : std::nullopt;
        return contrary && term.isDeterministic() && all.contains(*contrary);
    });
}

/// Keeps the order among the terms that move, and among those that stay.
template <class Predicate>
void moveToEnd(Exprs& terms, const Predicate& moves) {
    Exprs moved;
    std::ranges::copy_if(terms, std::back_inserter(moved), moves);
    std::erase_if(terms, moves);
    terms.insert(terms.end(), moved.begin(), moved.end());
}

/// Flink puts the NOT terms last, and in a condition the IS NOT NULL terms before them.
void orderConjuncts(Exprs& terms, NullAs unknownAs) {
    if (unknownAs == NullAs::False) {
        moveToEnd(terms, [](const Expr& term) { return term.is(Op::IsNotNull); });
    }
    moveToEnd(terms, [](const Expr& term) { return term.is(Op::Not); });
}

/// `original` itself if the terms are its operands.
Expr rebuilt(const Expr& original, const Exprs& terms) {
    if (std::ranges::equal(terms, original.operands(), &Expr::isSameObject)) {
        return original;
    }
    return original.is(Op::And) ? allOf(terms) : anyOf(terms);
}

/// Flattens the terms and merges their column tests. False if the result is the constant that decides it all.
bool normalize(Exprs& terms, Op connective, NullAs unknownAs) {
    terms = flattened(connective, terms);
    mergeColumnTests(terms, connective, unknownAs);
    terms = flattened(connective, terms);
    return std::ranges::none_of(terms, connective == Op::And ? &Expr::isFalse : &Expr::isTrue);
}

}  // namespace

Exprs Simplifier::simpleTerms(Exprs terms, Op connective, NullAs unknownAs) const {
    // A term matters only on the rows that the plain tests beside it have not decided.
    const auto isPlain = [](const Expr& term) {
        return term.is(Op::IsNull) || term.is(Op::IsNotNull) || isComparison(term.op());
    };
    Facts facts(&facts_);
    const Simplifier inner(evaluator_, facts, siblings_);
    std::vector<std::size_t> compound;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (!isPlain(terms[i])) {
            compound.push_back(i);
            continue;
        }
        terms[i] = inner.run(terms[i], unknownAs);
        const Expr& term = terms[i];
        if (siblings_ == Siblings::Ignore || !isPlain(term)) {
            continue;
        }
        if (connective == Op::And && unknownAs == NullAs::False) {
            facts.assume(term);
        } else if (const auto contrary = connective == Op::Or && !term.type().nullable ? pushNot(term) : std::nullopt) {
            facts.assume(*contrary);
        }
    }
    for (const std::size_t position : compound) {
        terms[position] = inner.run(terms[position], unknownAs);
    }
    return terms;
}

Expr Simplifier::conjunction(const Expr& expr, NullAs unknownAs) const {
    Exprs terms = simpleTerms(conjunctsOf(expr), Op::And, unknownAs);
    if (!normalize(terms, Op::And, unknownAs) ||
        (unknownAs == NullAs::False &&
         (!resolveNullTests(terms) || !resolveEqualities(terms) || hasContraryTerms(terms)))) {
        return booleanLiteral(false);
    }
    orderConjuncts(terms, unknownAs);
    return rebuilt(expr, terms);
}

Expr Simplifier::disjunction(const Expr& expr, NullAs unknownAs) const {
    Exprs terms = disjunctsOf(expr);
    moveToEnd(terms, [](const Expr& term) { return !term.is(Op::IsNull); });
    terms = simpleTerms(std::move(terms), Op::Or, unknownAs);
    if (!normalize(terms, Op::Or, unknownAs)) {
        return booleanLiteral(true);
    }
    return rebuilt(expr, terms);
}

}  // namespace planstep::simplification
