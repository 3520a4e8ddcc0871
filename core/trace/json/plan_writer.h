#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/trace/json/struct_writer.h"
#include "core/trace/json/trace_members.h"

namespace planstep::trace {

/// Writes the typed plans of a trace, and their basis. Equal operators and expressions are written once, into lists,
/// and named by their positions there.
class PlanWriter : public StructWriter<PlanWriter> {
public:
    explicit PlanWriter(const Trace& trace);

    /// The position of the node's operator in `operators`.
    int operatorOf(NodeId id);
    /// Adds the members that hold the lists and the basis. Comes last.
    void finish(JsonWriter& out);

    using StructWriter::write;
    void write(const DataType& type);
    void write(const Decimal& number);
    void write(const Duration& duration);
    void write(const Value& value);
    void write(const RangeSet& values);
    void write(Op op);
    void write(AggregateFunction function);
    void write(const SourceSpan& sql);
    void write(const Expr& expr);
    void write(const Plan& plan);
    void write(const TablePtr& table);

private:
    /// Texts of JSON, each once.
    struct List {
        std::unordered_map<std::string, int> positions;
        std::vector<const std::string*> items;

        int add(std::string text);
        void writeTo(JsonWriter& out) const;
    };

    /// The JSON that `writeIt` writes, apart from what is under way.
    template <class Write>
    std::string aside(const Write& writeIt);
    void writeExpression(const Expr& expr);
    void writePlace(const SourceSpan& span);
    void writeTable(const Table& table);
    void writeBasis();

    const Trace& trace_;
    std::unordered_map<const planstep::Node*, NodeId> ids_;
    std::unordered_map<SourcePtr, std::size_t> scripts_;
    /// Numbered afresh, so that a query is saved alike each time.
    std::unordered_map<DrawId, std::size_t> draws_;
    List operators_;
    List expressions_;
    std::vector<TablePtr> tables_;
};

}  // namespace planstep::trace
