#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/plan/plan_builders.h"
#include "core/trace/trace.h"

namespace planstep {

/// What a rule writes down while it works: its stages and its variables. Values become text only
/// if the step is kept, so a rule that declines pays little. Names must be string literals.
class Notes {
public:
    using Groups = std::vector<std::vector<int>>;
    using Value = std::variant<bool, double, trace::ByteSize, std::string, Expr, Exprs, std::vector<int>, Groups,
                               Formula, Plan, trace::TextTable>;
    struct Entry {
        std::string_view name;
        /// Absent for a stage.
        std::optional<Value> value;
        /// The node whose inputs' columns an expression or a column list reads.
        Plan reader;
    };

    /// Expressions and columns are taken to read the inputs of `reader`, the matched node.
    explicit Notes(Plan reader) : reader_(std::move(reader)) {}

    void stage(std::string_view name);
    void record(std::string_view name, Value value);
    /// For expressions or columns as another node reads them.
    void record(std::string_view name, Value value, const Node& reader);

    const std::vector<Entry>& entries() const { return entries_; }

private:
    Plan reader_;
    std::vector<Entry> entries_;
};

}  // namespace planstep
