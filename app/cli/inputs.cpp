#include "app/cli/inputs.h"

#include "app/services/session.h"
#include "core/types/strings.h"

namespace planstep::cli {
namespace {

SourcePtr unnamedScript(std::string name, std::string text) {
    return std::make_shared<const Source>(Source{std::move(name), std::move(text), std::filesystem::current_path()});
}

}  // namespace

SourcePtr readText(const std::string& file) {
    return file == "-" ? unnamedScript("stdin", readScript("/dev/stdin")->text) : readScript(file);
}

void forEachInput(const Invocation& invocation, const std::function<void(const SourcePtr&)>& onScript,
                  const std::function<void(const std::filesystem::path&)>& onDataFile) {
    for (const std::string& file : invocation.files) {
        if (file == "-" || equalsIgnoringCase(std::filesystem::path(file).extension().string(), ".sql")) {
            onScript(readText(file));
        } else {
            onDataFile(file);
        }
    }
    for (const std::string& script : invocation.scripts) {
        onScript(unnamedScript("-e", script));
    }
}

}  // namespace planstep::cli
