#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/types/data_type.h"
#include "core/types/value.h"

namespace planstep {

/// The functions whose meaning the planner knows. All others are `Other`, told apart by name.
enum class Op : std::uint8_t {
    And,  ///< any number of operands
    Or,
    Not,
    Equals,
    NotEquals,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    IsDistinctFrom,
    IsNotDistinctFrom,
    IsSameAs,  ///< as GROUP BY sees it: NULL is NULL, and NaN is NaN. Only the planner writes it.
    IsNull,
    IsNotNull,
    IsTrue,
    IsNotTrue,
    IsFalse,
    IsNotFalse,
    Plus,
    Minus,
    Times,
    Divide,
    Negate,
    Cast,  ///< one operand; the call's type is the target
    TryCast,
    Case,  ///< condition, result, …, and always a last result for ELSE
    Coalesce,
    Like,         ///< text, pattern, and perhaps an escape
    Extract,      ///< a symbol, then the date or time
    FieldAccess,  ///< a ROW, then the field's name as a symbol
    Proctime,
    MaterializedProctime,  ///< the clock's time, in place of a processing time attribute. Only the planner writes it.
    Reinterpret,           ///< its operand as the event time attribute. Only the planner writes it.
    Other,
};

/// What a signature sees of an operand. Some result types depend on a literal, as ROUND's does.
struct Operand {
    DataType type;
    const Value* literal = nullptr;
};

/// A scalar function or operator. Its kernel is in `executor/expressions`.
///
/// Kernels take whatever operand types `resultType` accepts, so numbers of different types meet in
/// comparisons and arithmetic without a cast, as in Flink's plans.
struct Function {
    /// As plans print it: `=`, `IS NULL`, `UPPER`.
    std::string_view name;
    Op op = Op::Other;
    /// Nothing when the operands do not fit, and always for the casts, whose type is written.
    std::optional<DataType> (*resultType)(std::span<const Operand>) = nullptr;
    /// The accepted forms, for the message when operands do not fit.
    std::string_view usage;
    /// NULL in any operand gives NULL.
    bool isStrict = true;
    /// Equal operands give equal results throughout a run, so the planner may move and merge calls.
    bool isDeterministic = true;
    /// Its result depends on when the run began, so a `ConstantEvaluator` gives no value for it.
    bool readsClock = false;
    /// False for those that planstep has and Flink 1.20 lacks.
    bool isFlinks = true;
    /// Nothing is known of it but its name. It has no kernel, even if another function of that name has.
    bool isOpaque = false;
};

std::span<const Function> allFunctions();

const Function& functionOf(Op op);

/// By name or synonym, in any letter case; null when there is none.
const Function* findFunction(std::string_view name);

/// For a call in a plan from Flink that none of planstep's functions fits. Equal names give the same object.
const Function& opaqueFunction(const std::string& name);
/// The names that can be written as `NAME(…)`.
std::vector<std::string> functionNames();

}  // namespace planstep
