#include <algorithm>

#include "app/services/session.h"
#include "app/services/source_cache.h"
#include "core/sql/data_file.h"
#include "core/storage/option_reader.h"
#include "core/storage/xlsx/xlsx_format.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

void notify(const ScriptListener& listener, Message message) {
    if (listener.onNotice) {
        listener.onNotice({std::move(message)});
    }
}

Message::Argument nameOf(const std::filesystem::path& file) {
    return arg::table((file.has_filename() ? file : file.parent_path()).filename().string());
}

bool isChanged(const TablePtr& table) { return table->source && table->source->isStale(); }

bool isReadFrom(const Table& table, const std::filesystem::path& file) {
    const auto path = table.options.find("path");
    std::error_code unknown;
    return path != table.options.end() &&
           (path->second == file || std::filesystem::equivalent(path->second, file, unknown));
}

/// Tells what was decided about the file, too.
TablePtr tableOf(const FoundTable& found, QualifiedName name, const std::filesystem::path& file,
                 const ScriptListener& listener) {
    const bool isNamedAfterSheet = optionOr(found.options, xlsx::sheetKey, "") == found.name;
    for (const std::string& notice : found.notices) {
        notify(listener, {"%1: %2.", {isNamedAfterSheet ? arg::table(found.name) : nameOf(file), arg::text(notice)}});
    }
    Table table = plainTable(found.name, found.fields, found.options, found.source);
    table.name = std::move(name);
    return std::make_shared<const Table>(std::move(table));
}

/// Forgets the tables that were dropped or replaced, and the files that have none left.
void keepPresent(std::vector<OpenedFile>& files, const Catalog& catalog) {
    for (OpenedFile& file : files) {
        std::erase_if(file.tables, [&](const TablePtr& table) { return catalog.findTable(table->name) != table; });
    }
    std::erase_if(files, [](const OpenedFile& file) { return file.tables.empty(); });
}

}  // namespace

std::vector<TablePtr> changedTables(const Catalog& catalog) {
    std::vector<TablePtr> changed;
    std::ranges::copy_if(catalog.tables(), std::back_inserter(changed), isChanged);
    return changed;
}

void Session::openDataFile(const std::filesystem::path& file, const ScriptListener& listener, const JobToken& stop) {
    openDataFile(file, {}, listener, stop);
}

void Session::openDataFile(const std::filesystem::path& file, const TableOptions& overrides,
                           const ScriptListener& listener, const JobToken& stop) {
    OpenedFile opened{std::filesystem::absolute(file).lexically_normal(), overrides};
    LoadOptions options = loadOptions(stop);
    if (readsSparingly_ && overrides.empty()) {
        options.columns.emplace();
    }
    for (const FoundTable& found : planstep::openDataFile(file, overrides, options)) {
        const QualifiedName name = catalog_.qualify({found.name});
        if (const TablePtr earlier = catalog_.findTable(name); earlier && earlier->name == name) {
            if (!isReadFrom(*earlier, opened.path)) {
                notify(listener, {"The table %1 in %2 takes the place of the earlier one of that name.",
                                  {arg::table(name.name), nameOf(file)}});
            } else if (overrides.empty() && !comesFromOpenedFile(*earlier)) {
                continue;
            }
        }
        catalog_.put(opened.tables.emplace_back(tableOf(found, name, file, listener)));
        ledger_.forget(name);
        if (!found.guessedColumns.empty()) {
            guesses_[opened.tables.back()] = {found.guessedColumns};
        }
    }
    files_.push_back(std::move(opened));
    keepPresent(files_, catalog_);
}

bool Session::settleTypes(const sql::Mentions* mentions, const ScriptListener& listener, const JobToken& stop) {
    if (guesses_.empty()) {
        return false;
    }
    const auto isMentioned = [&](const std::string& column) { return mentions->columns.contains(column); };
    bool hasChanged = false;
    keepPresent(files_, catalog_);
    for (OpenedFile& file : files_) {
        for (TablePtr& table : file.tables) {
            const auto entry = guesses_.find(table);
            if (entry == guesses_.end() || (mentions != nullptr && !mentions->tables.contains(table))) {
                continue;
            }
            const Guesses& guesses = entry->second;
            if (mentions != nullptr && guesses.areText && std::ranges::none_of(guesses.columns, isMentioned)) {
                continue;
            }
            TableOptions overrides{{"table-name", table->name.name}};
            LoadOptions options = loadOptions(stop);
            ColumnNames left;
            // The second time, all are settled, so that no table is read once for each query.
            if (mentions != nullptr && !guesses.areText) {
                options.columns = mentions->columns;
                std::ranges::remove_copy_if(guesses.columns, std::inserter(left, left.end()), isMentioned);
            }
            for (const std::string& column : left) {
                overrides["type." + column] = "STRING";
            }
            table = tableOf(planstep::openDataFile(file.path, overrides, options).front(), table->name, file.path,
                            listener);
            catalog_.put(table);
            guesses_.erase(entry);
            if (!left.empty()) {
                guesses_[table] = {std::move(left), true};
            }
            hasChanged = true;
        }
    }
    return hasChanged;
}

std::vector<OpenedFile> Session::openedFiles() const {
    std::vector<OpenedFile> files = files_;
    keepPresent(files, catalog_);
    return files;
}

void Session::reopenChangedFiles(const ScriptListener& listener, const JobToken& stop) {
    keepPresent(files_, catalog_);
    for (OpenedFile& file : files_) {
        if (isChanged(file.tables.front())) {
            reopen(file, listener, stop);
        }
    }
    for (const TablePtr& changed : changedTables(catalog_)) {
        if (!comesFromOpenedFile(*changed)) {
            auto table = std::make_shared<Table>(*changed);
            table->source = sources_->open(*table);
            catalog_.put(table);
            notify(listener, {"%1 has changed on disk, and is read again.", {nameOf(table->options.at("path"))}});
        }
    }
}

void Session::reopen(OpenedFile& file, const ScriptListener& listener, const JobToken& stop) {
    std::vector<FoundTable> found;
    try {
        found = sources_->openAgain(file.path, file.overrides, loadOptions(stop));
    } catch (const Error& error) {
        notify(listener, {"%1 has changed on disk and cannot be read again, so its tables stay as they were: %2.",
                          {nameOf(file.path), arg::of(error.message())}});
        return;
    }
    notify(listener, {"%1 has changed on disk, and is read again.", {nameOf(file.path)}});
    for (const TablePtr& earlier : std::exchange(file.tables, {})) {
        if (const auto now = std::ranges::find(found, earlier->name.name, &FoundTable::name); now != found.end()) {
            catalog_.put(file.tables.emplace_back(tableOf(*now, earlier->name, file.path, listener)));
        } else {
            catalog_.remove(earlier->name);
        }
    }
}

TablePtr Session::tableInFile(const std::filesystem::path& file, const ScriptListener& listener,
                              const JobToken& stop) const {
    const std::vector<FoundTable> found = sources_->openAgain(file, {}, loadOptions(stop));
    if (found.size() != 1) {
        throw Error(say("'%1' has the tables %2; open it beside the script, and name one", file.string(),
                        joined(found, ", ", [](const FoundTable& table) { return table.name; })));
    }
    return tableOf(found.front(), catalog_.qualify({found.front().name}), file, listener);
}

LoadOptions Session::loadOptions(const JobToken& stop) const {
    return {.threads = settings_.options().threadCount(), .stop = stop};
}

bool Session::comesFromOpenedFile(const Table& table) const {
    return std::ranges::any_of(files_, [&](const OpenedFile& file) {
        return std::ranges::any_of(file.tables, [&](const TablePtr& opened) { return opened.get() == &table; });
    });
}

}  // namespace planstep
