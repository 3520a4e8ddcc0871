#pragma once

#include <stop_token>
#include <string>

#include "app/flink/task.h"

namespace planstep::flink {

/// A script for Flink's SQL client, with secrets masked. Its comments say what could not go along.
std::string exportScript(const Task& task, const std::stop_token& stop = {});

}  // namespace planstep::flink
