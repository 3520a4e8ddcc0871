#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "core/trace/json/struct_reader.h"
#include "core/trace/json/trace_members.h"

namespace planstep::trace {

/// Reads what `PlanWriter` and the probe write. The file may come from anywhere, so all that the engine takes for
/// granted is checked.
class PlanReader : public StructReader<PlanReader> {
public:
    /// What the probe says of an operator, beside its members.
    struct Given {
        NodeText notation;
        Fields columns;
        /// The kinds of change that it sends, such as `I,UB,UA`; empty unless it streams.
        std::string changelog;
        /// For a scan or a sink.
        std::string tableName;
        /// As an `Opaque`'s.
        bool passesRowsOn = false;
    };

    /// `trace` has its scripts, and is getting its nodes. A table takes its rows from its like in `atHand`.
    PlanReader(const Json& document, const Trace& trace, const Catalog& atHand);

    Basis basis();
    /// Null for a trace that planstep wrote.
    std::shared_ptr<const Given> given(const Json& position);
    /// Null if the operator is unknown, or makes no sense over these inputs.
    Plan node(const Json& position, const Plans& inputs);

    using StructReader::read;
    void read(const Json& json, DataType& type);
    void read(const Json& json, Decimal& number);
    void read(const Json& json, Duration& duration);
    void read(const Json& json, Value& value);
    void read(const Json& json, RangeSet& values);
    void read(const Json& json, Op& op);
    void read(const Json& json, AggregateFunction& function);
    void read(const Json& json, SourceSpan& sql);
    void read(const Json& json, Expr& expr);
    void read(const Json& json, Plan& plan);
    void read(const Json& json, TablePtr& table);

private:
    struct ReadExpression {
        Expr expr;
        /// With its operands, as a tree.
        std::size_t size = 1;
        std::size_t depth = 1;
    };

    TablePtr table(const Json& json, const Catalog& atHand);
    const ReadExpression& expression(std::size_t position);
    Expr expressionOver(const Json& json, Exprs operands);
    Expr call(const Json& json, const std::string& name, Exprs operands, const DataType& type);
    std::function<Plan(const Plans&)> maker(const Json& json);

    const Json& document_;
    const Trace& trace_;
    const Json& expressionList_;
    const Json& operatorList_;
    std::vector<SourcePtr> scripts_;
    std::vector<TablePtr> tables_;
    std::unordered_map<std::string, DataType> types_;
    /// By the number that the file gives them.
    std::map<std::size_t, Expr> draws_;
    /// These are by position, and filled in when first needed.
    std::vector<ReadExpression> expressions_;
    std::vector<std::function<Plan(const Plans&)>> makers_;
    std::vector<std::shared_ptr<const Given>> given_;
    std::size_t openExpressions_ = 0;
};

}  // namespace planstep::trace
