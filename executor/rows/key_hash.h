#pragma once

#include <cstdint>
#include <vector>

#include "core/storage/columns/column_table.h"

namespace planstep::engine {

/// A hash for each row, of all its columns. Keys that group together hash alike.
std::vector<std::uint64_t> hashKeys(const Chunk& keys);

}  // namespace planstep::engine
