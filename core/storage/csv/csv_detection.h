#pragma once

#include "core/storage/inspection.h"

namespace planstep::csv {

/// Detects those of a file's encoding, separator, header and spellings that the table's options do not
/// give yet, and infers its types from all its rows.
void inspect(const std::filesystem::path& file, const LoadOptions& options, Inspection& inspection);

}  // namespace planstep::csv
