#pragma once

#include <string>
#include <vector>

#include "core/storage/row_source.h"
#include "core/storage/text/type_inference.h"

namespace planstep {

/// What reading through a data file has shown about one table. It is filled step by step, so that what
/// was found before a fault is not lost.
struct Inspection {
    /// What is to be said of a column, unless the user gives it another type.
    struct Remarks {
        std::vector<std::string> notices;
        Guesses guesses;
    };

    /// Without a source.
    FoundTable table;
    std::size_t rows = 0;
    /// Otherwise only some were read, and `rows` means nothing.
    bool hasAllRows = true;
    /// The options that would settle a column that stays text because it is ambiguous.
    std::vector<std::string> unsettledOptions;
    /// By column name.
    std::map<std::string, Remarks> remarks;
};

/// `column a`, or `columns a, b, c, d, e and 2 more`.
std::string columnsText(const std::vector<std::string>& columns);

/// Sets `option` to the file's encoding, unless the table has it already.
void settleEncoding(const std::filesystem::path& file, const std::string& option, const JobToken& stop,
                    FoundTable& table);

/// Adds a notice for each way in which a column's dates or times are not just what was written.
void noteLiberties(const std::string& column, const Moment& liberties, std::vector<std::string>& notices);

/// Adds a column of the type that the evidence allows, with remarks on what may surprise. `given` is the part of
/// `spelling` that the user chose.
void addColumn(const std::string& name, const TypeEvidence& evidence, const Spelling& spelling, const Spelling& given,
               std::string_view optionPrefix, Inspection& inspection);

/// Takes back the remarks that do not hold for a column of this type.
void overrideType(Field& column, const DataType& type, Inspection& inspection);

/// Adds the remarks to the table's notices. A guess has one notice for all its columns.
void publishRemarks(Inspection& inspection);

}  // namespace planstep
