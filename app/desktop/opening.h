#pragma once

#include <QStringList>

#include "app/desktop/planning.h"
#include "app/desktop/script_tab.h"

namespace planstep::desktop {

/// What came of opening files. One that fails does not hold up the others.
struct Opened {
    Setup setup;
    std::vector<ScriptTab> scripts;
    /// The first table that a data file added.
    std::string firstTable;
    std::optional<Planning> trace;
    std::vector<trace::Notice> notices;
    std::vector<Failure> failures;
};

/// Data files become tables. Each script but the last is shared, and so is one that only declares.
Opened openFiles(Setup setup, const QStringList& files, const std::stop_token& stop);

/// Only the sample's query goes to the editor. Its declarations become the preamble.
ScriptTab openSample(const QString& script, const std::stop_token& stop);

/// The path of a file under sample_data/, wherever the program was started.
QString samplePath(const QString& name);

/// Replaces the file only once all is written. Throws `Error`.
void writeFile(const QString& file, const std::string& bytes);

inline constexpr QStringView traceSuffix = u".trace.json";

}  // namespace planstep::desktop
