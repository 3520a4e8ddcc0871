#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/catalog/catalog.h"
#include "core/catalog/settings.h"
#include "core/plan/expr/constant_evaluator.h"
#include "core/sql/statement.h"

namespace planstep::sql {

/// The values of `${name}` in a script.
using Defines = std::map<std::string, std::string, std::less<>>;

/// Parses and binds a script one statement at a time, since each may change what the next one means.
class ScriptReader {
public:
    /// Whether CREATE may take this name although it is in use, and DROP may name it although it is not.
    using GivesWay = std::function<bool(const QualifiedName&)>;

    /// The table in a file that a query names by its path. Throws `Error`.
    using OpenFile = std::function<TablePtr(const std::filesystem::path&)>;

    /// Makes sure of the types of what a statement mentions, or of all if that is null. Says whether the catalog
    /// changed, so that the statement is bound again.
    using SettleTypes = std::function<bool(const Mentions*)>;

    explicit ScriptReader(SourcePtr source, const Defines& defines = {}, GivesWay givesWay = {}, OpenFile openFile = {},
                          SettleTypes settleTypes = {});
    ScriptReader(const ScriptReader&) = delete;
    ScriptReader& operator=(const ScriptReader&) = delete;
    ~ScriptReader();

    /// Nothing at the end of the script. Throws `Error` with the place of the fault.
    std::optional<Statement> next(const Catalog& catalog, const Settings& settings, const ConstantEvaluator& evaluator);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace planstep::sql
