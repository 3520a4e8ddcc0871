#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

/// Past one of these, the answer is a quick message that names the limit.
namespace planstep::limits {

inline constexpr std::size_t scriptBytes = std::size_t{64} << 20;
inline constexpr std::size_t csvRecordBytes = std::size_t{64} << 20;
inline constexpr int nestingLevels = 500;
inline constexpr int tablesInQuery = 200;
inline constexpr int columnsInTable = 5'000;
inline constexpr int firingsInQuery = 100'000;

inline constexpr int roundsOfRecursion = 100'000;

/// The size of a window of time: a hundred years.
inline constexpr std::int64_t windowMilliseconds = 36'525LL * 86'400'000;
/// How many such windows one row may fall into.
inline constexpr std::int64_t windowsOfRow = 100'000;
/// For one call of a rule in Lua.
inline constexpr std::chrono::seconds luaTime{1};
inline constexpr std::size_t luaBytes = std::size_t{256} << 20;
/// For what such a rule builds: the nodes of a plan or the parts of an expression, and their levels.
inline constexpr std::size_t builtParts = 20'000;
inline constexpr std::size_t builtLevels = 1'000;

/// The rows that operators may deliver, in all, in a run that tries to do without a value that failed.
inline constexpr std::size_t rowsInDeferredRun = 2'000'000'000;

/// In the record of a run. The run itself goes on.
inline constexpr std::size_t recordedChanges = 100'000;

}  // namespace planstep::limits
