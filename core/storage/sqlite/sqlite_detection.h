#pragma once

#include "core/storage/inspection.h"

namespace planstep::sqlite {

/// The tables and views of a database, or only the one named, with the types that their values have.
/// Of a large table it reads whole only the columns that `options` wants, and none if their declarations settle them.
std::vector<Inspection> inspect(const std::filesystem::path& file, const std::string& onlyTable,
                                const LoadOptions& options);

}  // namespace planstep::sqlite
