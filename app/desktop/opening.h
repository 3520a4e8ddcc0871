#pragma once

#include <QStringList>

#include "app/desktop/planning.h"

namespace planstep::desktop {

/// What came of opening files. One that fails does not hold up the others.
struct Opened {
    Setup setup;
    /// For the editor; null to keep what it holds.
    SourcePtr script;
    QString scriptFile;
    /// The first table that a data file added.
    std::string firstTable;
    std::optional<Planning> trace;
    std::vector<trace::Notice> notices;
    std::vector<Failure> failures;
};

/// Data files become tables. The last script goes to the editor, and those before it to the setup.
Opened openFiles(Setup setup, const QStringList& files, const std::stop_token& stop);

/// Only the sample's query goes to the editor. Its declarations become the whole setup.
Opened openSample(const QString& script, const std::stop_token& stop);

/// The path of a file under sample_data/, wherever the program was started.
QString samplePath(const QString& name);

/// Replaces the file only once all is written. Throws `Error`.
void writeFile(const QString& file, const std::string& bytes);

inline constexpr QStringView traceSuffix = u".trace.json";

}  // namespace planstep::desktop
