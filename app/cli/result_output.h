#pragma once

#include <string>
#include <vector>

#include "app/cli/invocation.h"
#include "core/storage/columns/column_table.h"
#include "core/types/job_token.h"
#include "core/types/text/json_writer.h"
#include "executor/execute.h"

namespace planstep::cli {

struct Milliseconds {
    double load = 0;
    double plan = 0;
    double run = 0;
};

/// Aligned columns under a header, then the row count.
void printTable(const ColumnTable& table, std::size_t indent = 0);
/// In the format that was asked for. If it has changes, those stand in place of the rows; in JSON, beside them.
void printResult(const Execution& run, const Invocation& invocation, const Milliseconds& milliseconds,
                 const JobToken& job);

/// Writes the members `columns` and `rows`, printing as it goes.
void printJsonMembers(const ColumnTable& table, JsonWriter& json);

/// Prints a result without an end, a batch at a time, under one header. In JSON each batch is a line.
class ChangePrinter {
public:
    explicit ChangePrinter(const Invocation& invocation) : invocation_(invocation) {}

    void add(const ColumnTable& changes);

private:
    const Invocation& invocation_;
    std::vector<std::size_t> widths_;
    bool hasBegun_ = false;
};

}  // namespace planstep::cli
