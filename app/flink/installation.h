#pragma once

#include <filesystem>
#include <string>

namespace planstep::flink {

/// The Flink and the Java of this machine.
struct Installation {
    /// The folder of Flink's jars.
    std::filesystem::path lib;
    /// `1.20.1`.
    std::string version;
    std::filesystem::path java;

    std::string classPath() const { return (lib / "*").string(); }
};

/// `home` is a Flink distribution, PyFlink's package folder or their `lib`; when empty, FLINK_HOME is used.
/// Java is that of JAVA_HOME, or the first on PATH. Throws an `Error` that says what to install.
Installation findInstallation(std::filesystem::path home);

}  // namespace planstep::flink
