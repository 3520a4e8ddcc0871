#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/plan/operators/operators.h"

/// Queries as they are written. The parser owns the nodes, which point to each other, so that
/// freeing a long chain of them does not recurse.
namespace planstep::sql::ast {

struct Identifier {
    std::string text;
    SourceSpan span;
};
using Identifiers = std::vector<Identifier>;

/// One or more identifiers with dots between.
struct Name {
    std::vector<std::string> parts;
    SourceSpan span;
};

struct Expression;
struct Query;
struct JoinChain;
using Expressions = std::vector<const Expression*>;

struct OrderItem {
    /// Null in ORDER BY ALL.
    const Expression* key = nullptr;
    SortOrder order;
};

struct FrameEnd {
    WindowFrame::Edge edge = WindowFrame::Edge::CurrentRow;
    const Expression* distance = nullptr;
};

struct Frame {
    bool countsRows = false;
    FrameEnd start;
    FrameEnd end;
};

struct Window {
    /// A window of the WINDOW clause that this one adds to.
    std::optional<Identifier> base;
    Expressions partition;
    std::vector<OrderItem> order;
    std::optional<Frame> frame;
};

struct Literal {
    Expr value;
};

/// An operator that the planner knows. AND and OR have all the operands of a chain.
struct Operation {
    Op op = Op::Other;
    Expressions operands;
};

enum class NullTreatment : std::uint8_t { Unsaid, Respect, Ignore };

/// A function or aggregate. Special syntax, such as `EXTRACT(YEAR FROM d)`, has become plain arguments.
struct Call {
    Identifier function;
    /// None for `COUNT(*)`.
    Expressions arguments;
    bool distinct = false;
    const Expression* filter = nullptr;
    const Window* window = nullptr;
    /// After the arguments, or in WITHIN GROUP.
    std::vector<OrderItem> order;
    NullTreatment nulls = NullTreatment::Unsaid;
};

/// The name of a call that holds an interval of months and one of days.
inline constexpr std::string_view mixedInterval = "INTERVAL OF MONTHS AND DAYS";

struct Cast {
    const Expression* operand = nullptr;
    DataType type;
    bool nullOnFailure = false;
};

struct Case {
    struct Branch {
        const Expression* when = nullptr;
        const Expression* then = nullptr;
    };

    /// Null when the branches have conditions.
    const Expression* subject = nullptr;
    std::vector<Branch> branches;
    const Expression* otherwise = nullptr;
};

struct Between {
    const Expression* subject = nullptr;
    const Expression* low = nullptr;
    const Expression* high = nullptr;
    bool symmetric = false;
};

struct InList {
    const Expression* subject = nullptr;
    Expressions values;
};

struct Subquery {
    planstep::Subquery::Kind kind = planstep::Subquery::Kind::Scalar;
    const Query* query = nullptr;
    /// The left side of IN or SOME.
    const Expression* subject = nullptr;
    Op comparison = Op::Equals;
    /// Whether this is the SOME under the NOT that stands for ALL.
    bool refutesAll = false;
};

struct Row {
    Expressions fields;
    /// Only in `{'name': value}`.
    Identifiers names;
};

struct FieldAccess {
    const Expression* row = nullptr;
    Identifier field;
};

struct Expression {
    using Form = std::variant<Literal, Name, Operation, Call, Cast, Case, Between, InList, Subquery, Row, FieldAccess>;

    Form form;
    SourceSpan span;

    template <class Wanted>
    const Wanted* as() const {
        return std::get_if<Wanted>(&form);
    }
};

struct Hint {
    Identifier name;
    /// For `key = value`, the key.
    Identifiers arguments;
    /// Those of the arguments that have one.
    std::vector<std::string> values;
};

/// UNNEST, or another table function. A file's path in FROM is a call too.
struct TableCall {
    Identifier function;
    Expressions arguments;
    bool withOrdinality = false;
};

/// TUMBLE, HOP, CUMULATE or SESSION in FROM.
struct WindowCall {
    Identifier function;
    /// One table, or one query.
    const JoinChain* input = nullptr;
    Identifiers partition;
    Identifier time;
    /// In the order of the function's parameters.
    Expressions lengths;
};

struct TableReference {
    std::variant<Name, const Query*, const JoinChain*, TableCall, WindowCall> source;
    /// Whether it may read the tables to its left.
    bool isLateral = false;
    std::optional<Identifier> alias;
    Identifiers columnAliases;
    std::vector<Hint> hints;
    /// What follows FOR SYSTEM_TIME AS OF.
    const Expression* period = nullptr;
    SourceSpan span;
};

struct JoinStep {
    JoinType type = JoinType::Inner;
    TableReference right;
    /// A cross join has none of these three.
    const Expression* condition = nullptr;
    Identifiers usingColumns;
    bool natural = false;
    SourceSpan span;
};

/// Joins from left to right.
struct JoinChain {
    TableReference first;
    std::vector<JoinStep> steps;
};

/// What EXCLUDE, REPLACE or RENAME after `*` does to a column. EXCLUDE has neither a value nor a name.
struct StarChange {
    Identifier column;
    const Expression* value = nullptr;
    std::optional<Identifier> name;
};

struct SelectItem {
    /// Null for `*` and `qualifier.*`.
    const Expression* expression = nullptr;
    std::optional<Identifier> alias;
    std::vector<std::string> qualifier;
    std::vector<StarChange> changes;
    SourceSpan span;
};

struct GroupingElement {
    enum class Kind : std::uint8_t { Keys, Rollup, Cube, Sets };

    Kind kind = Kind::Keys;
    Expressions keys;
    /// Of all kinds but Keys.
    std::vector<GroupingElement> elements;
    SourceSpan span;
};

struct NamedWindow {
    Identifier name;
    const Window* window = nullptr;
};

struct Select {
    std::vector<Hint> hints;
    bool distinct = false;
    Expressions distinctOn;
    std::vector<SelectItem> items;
    const JoinChain* from = nullptr;
    const Expression* where = nullptr;
    std::vector<GroupingElement> groupBy;
    bool groupsByAll = false;
    const Expression* having = nullptr;
    std::vector<NamedWindow> windows;
    const Expression* qualify = nullptr;
};

struct Values {
    /// Each a Row, or the one value of its row.
    Expressions rows;
};

/// Set operations from left to right.
struct SetChain {
    struct Step {
        SetOperation operation;
        const Query* right = nullptr;
    };

    const Query* first = nullptr;
    std::vector<Step> steps;
};

struct CommonTable {
    Identifier name;
    Identifiers columns;
    const Query* query = nullptr;
};

struct Ordering {
    std::vector<OrderItem> items;
    std::optional<std::int64_t> offset;
    std::optional<std::int64_t> fetch;

    bool limits() const { return offset || fetch; }
    bool empty() const { return items.empty() && !limits(); }
};

struct Query {
    std::vector<CommonTable> with;
    bool isRecursive = false;
    std::variant<Select, Values, SetChain, const Query*> body;
    Ordering ordering;
    SourceSpan span;
};

}  // namespace planstep::sql::ast
