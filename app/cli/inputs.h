#pragma once

#include <filesystem>
#include <functional>

#include "app/cli/invocation.h"

namespace planstep::cli {

/// A file's text, or standard input's for `-`.
SourcePtr readText(const std::string& file);

/// The files in order, then each `-e`.
void forEachInput(const Invocation& invocation, const std::function<void(const SourcePtr&)>& onScript,
                  const std::function<void(const std::filesystem::path&)>& onDataFile);

}  // namespace planstep::cli
