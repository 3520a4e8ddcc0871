#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/plan/expr/join_keys.h"
#include "core/plan/operators/operators.h"
#include "executor/runtime/task.h"

namespace planstep::engine {

class JoinReport;

/// A join as an algorithm sees it: a build side, a probe side, keys that narrow the pairs, and a
/// residual condition that decides them.
struct JoinSpec {
    /// Which conjuncts become keys. `Any` is key pairs and bounds, or else NOT IN.
    enum class Keys : std::uint8_t { None, Pairs, NotIn, Any };

    struct Key {
        int left = 0;
        int right = 0;
        /// Both sides are compared in this type.
        DataType type;
        bool nullSafe = false;
        bool nanSafe = false;

        int on(Side side) const { return side == Side::Left ? left : right; }
    };

    /// A comparison in the residual, between a value of the build row and one of the probe row.
    struct Bound {
        CompiledExpr build;
        CompiledExpr probe;
        DataType type;
        /// Whether the build row's value must be at least the probe row's, or else at most.
        bool isLower = false;
    };

    /// Those of the value that is best to sort by come first.
    using Bounds = std::vector<Bound>;

    JoinSpec(const EvaluationContext& context, const Join& join, Fields left, Fields right, Side buildSide,
             Keys wanted);
    /// Of the task's two inputs.
    JoinSpec(Task& task, const Join& join, Side buildSide, Keys wanted);

    Side probe() const { return opposite(build); }
    const Fields& fieldsOf(Side side) const { return side == Side::Left ? leftFields : rightFields; }
    /// In the keys' types, with no constant column.
    Chunk keysOf(Side side, const Batch& batch) const;
    /// The rows whose key can equal another: those without NULL and NaN, unless the key is safe for them.
    Selection joinableRows(const Chunk& keyColumns) const;

    /// What the build rows tell about the probe rows that can matter.
    EarlyFilters earlyFilters(const Chunk& buildRows, const KeyBitmap* ofOnlyKey) const;

    bool deliversPairs() const { return !isSemiOrAnti(type); }
    /// Whether a row of `side` is delivered, padded, when it has no partner.
    bool preserves(Side side) const { return side == Side::Left ? padsRightWithNulls(type) : padsLeftWithNulls(type); }
    /// Whether the result depends on which rows of `side` have a partner.
    bool tracksMatches(Side side) const { return deliversPairs() ? preserves(side) : side == Side::Left; }

    /// `NOT IN` has one key, on which a NULL of these sides matches every row.
    bool nullMatchesAll(Side side) const { return side == Side::Left ? leftNullMatchesAll : rightNullMatchesAll; }
    bool isNotIn() const { return leftNullMatchesAll || rightNullMatchesAll; }

    JoinType type;
    Side build;
    Fields leftFields;
    Fields rightFields;
    std::vector<Key> keys;
    /// A pair that meets the condition is within all the bounds of one of these.
    std::vector<Bounds> branches;
    /// The key pairs that lose no digit and that NULL does not satisfy, whether or not the algorithm looks them up.
    std::vector<Key> equalities;
    /// False when a key pair lost digits to its common type, or had none, and so stays in the residual.
    bool keysAreExact = true;
    bool leftNullMatchesAll = false;
    bool rightNullMatchesAll = false;
    /// Over the left columns and then the right.
    std::optional<CompiledExpr> residual;
    std::vector<int> residualColumns;
    /// Null unless the run is recorded.
    JoinReport* report = nullptr;

private:
    std::optional<Key> keyOf(const KeyPair& pair) const;
    bool isExact(const Key& key) const;
    bool takeKeyPair(const KeyPair& pair, bool asKey);
    bool takeNotIn(const Expr& conjunct);
    Bounds boundsIn(const Exprs& conjuncts, const EvaluationContext& context) const;
    void findBranches(const Exprs& conjuncts, const EvaluationContext& context);
};

inline std::size_t inputOf(Side side) { return side == Side::Left ? 0 : 1; }

}  // namespace planstep::engine
