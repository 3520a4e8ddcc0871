#pragma once

#include <string>
#include <vector>

#include "core/storage/row_source.h"
#include "core/storage/type_inference.h"

namespace planstep {

/// What reading through a data file has shown about one table. It is filled step by step, so that what
/// was found before a fault is not lost.
struct Inspection {
    /// Without a source.
    FoundTable table;
    std::size_t rows = 0;
    /// The options that would settle a column that stays text because it is ambiguous.
    std::vector<std::string> unsettledOptions;
};

/// Sets `option` to the file's encoding, unless the table has it already.
void settleEncoding(const std::filesystem::path& file, const std::string& option, const std::stop_token& stop,
                    FoundTable& table);

/// Adds a column of the type that the evidence allows, with a notice if that is text for a reason that may surprise.
void addColumn(const std::string& name, const TypeEvidence& evidence, const Spelling& spelling,
               std::string_view optionPrefix, Inspection& inspection);

}  // namespace planstep
