#pragma once

#include <string>
#include <string_view>
#include <tuple>

#include "core/plan/operators/operator.h"

namespace planstep {

/// Computes its input once, for all copies of itself in the plan. No rule moves anything through it.
struct Spool {
    static constexpr NodeKind nodeKind = NodeKind::Spool;
    static constexpr std::string_view operatorName = "Spool";

    /// Together, these tell its copies from other spools.
    std::string name;
    int number = 0;
    /// What the input reads of outer rows. It is computed once for each combination of them.
    Exprs outerValues;
    /// `column = constant`, for a copy that finds only those rows, through an index; or a null handle.
    Expr condition;
    /// It stands for a view that several statements of a set read, which Flink plans apart from its readers.
    bool isSharedView = false;

    static constexpr auto members = std::tuple{
        member("name", &Spool::name), member("number", &Spool::number), evaluated("outerValues", &Spool::outerValues),
        evaluated("condition", &Spool::condition), member("isSharedView", &Spool::isSharedView)};

    static Fields deriveFields(const Plans& inputs);
    static NodeText notation(const NodeOf<Spool>& node);
    static Summary summary(const NodeOf<Spool>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Spool>& node);
};

}  // namespace planstep
