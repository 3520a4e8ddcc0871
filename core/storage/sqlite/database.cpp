#include "core/storage/sqlite/database.h"

#include <algorithm>
#include <span>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "core/types/text/byte_codes.h"
#include "core/types/text/strings.h"

namespace planstep::sqlite {

Failure::Failure(const std::string& file, Message cause, bool isBusy)
    : Error(say("cannot read the SQLite database '%1': %2", file, cause)), cause_(std::move(cause)), isBusy_(isBusy) {}

struct Database::Connection {
    /// SQLite holds their addresses.
    std::list<ForeignCollation> foreignCollations;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle{nullptr, sqlite3_close};
    std::string name;
    JobToken stop;

    void check(int status) const {
        if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
            throwIfStopped(stop);
            throw Failure(name, causeOf(status), status == SQLITE_BUSY);
        }
    }

    void standInFor(const char* collation) {
        // A UTF-16 database asks each time, also for SQLite's own, and then makes do with the one for UTF-8.
        if (equalsIgnoringCase(collation, "NOCASE") || equalsIgnoringCase(collation, "RTRIM") ||
            std::ranges::count(foreignCollations, collation, &ForeignCollation::name) > 0) {
            return;
        }
        const auto compareBytes = [](void* standIn, int leftSize, const void* left, int rightSize, const void* right) {
            static_cast<ForeignCollation*>(standIn)->hasCompared = true;
            return std::string_view(static_cast<const char*>(left), leftSize)
                .compare(std::string_view(static_cast<const char*>(right), rightSize));
        };
        foreignCollations.push_back({collation});
        sqlite3_create_collation(handle.get(), collation, SQLITE_UTF8, &foreignCollations.back(), compareBytes);
    }

    Message causeOf(int status) const {
        if (status == SQLITE_FULL) {
            return say("the disk is full");
        }
        int systemError = 0;
        if (status == SQLITE_IOERR) {
            sqlite3_file_control(handle.get(), "main", SQLITE_FCNTL_LAST_ERRNO, &systemError);
        }
        return say("%1",
                   systemError != 0 ? std::generic_category().message(systemError) : sqlite3_errmsg(handle.get()));
    }
};

Database::Database(const std::string& name, int flags, JobToken stop, const char* fileSystem)
    : connection_(std::make_shared<Connection>()) {
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX, fileSystem);
    connection_->handle.reset(handle);
    connection_->name = name;
    connection_->stop = std::move(stop);
    connection_->check(status);

    constexpr int waitForWriterMillis = 2000;
    constexpr int stepsBetweenChecks = 10'000;
    sqlite3_busy_timeout(handle, waitForWriterMillis);
    sqlite3_progress_handler(
        handle, stepsBetweenChecks, [](void* token) { return static_cast<JobToken*>(token)->isStopped() ? 1 : 0; },
        &connection_->stop);
    sqlite3_collation_needed(handle, connection_.get(),
                             [](void* connection, sqlite3* /*handle*/, int /*encoding*/, const char* collation) {
                                 static_cast<Connection*>(connection)->standInFor(collation);
                             });
}

Database Database::openReadOnly(const std::filesystem::path& file, JobToken stop) {
    return {std::filesystem::absolute(file).string(), SQLITE_OPEN_READONLY, std::move(stop)};
}

Database Database::openInert(const std::filesystem::path& file, JobToken stop) {
    Database database = openReadOnly(file, std::move(stop));
    for (const int feature : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        database.connection_->check(sqlite3_db_config(database.connection_->handle.get(), feature, 0, nullptr));
    }
    return database;
}

Database Database::openDraft(const std::filesystem::path& file, JobToken stop) {
    Database database(std::filesystem::absolute(file).string(), SQLITE_OPEN_READWRITE, std::move(stop), "unix-none");
    database.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    return database;
}

Database Database::inMemory() { return {":memory:", SQLITE_OPEN_READWRITE, {}}; }

void Database::execute(const std::string& sql) const {
    connection_->check(sqlite3_exec(connection_->handle.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

const std::list<Database::ForeignCollation>& Database::foreignCollations() const {
    return connection_->foreignCollations;
}

void Database::forgetComparisons() const {
    for (ForeignCollation& collation : connection_->foreignCollations) {
        collation.hasCompared = false;
    }
}

void Statement::Finalizer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Statement::Statement(Database database, const std::string& sql) : database_(std::move(database)) {
    sqlite3_stmt* statement = nullptr;
    database_.connection_->check(
        sqlite3_prepare_v2(database_.connection_->handle.get(), sql.c_str(), -1, &statement, nullptr));
    statement_.reset(statement);
}

void Statement::reset() { sqlite3_reset(statement_.get()); }

void Statement::bind(int parameter, const Value& value) {
    sqlite3_stmt* statement = statement_.get();
    int status = SQLITE_OK;
    if (value.isNull()) {
        status = sqlite3_bind_null(statement, parameter);
    } else if (value.isString()) {
        status = sqlite3_bind_text64(statement, parameter, value.string().data(), value.string().size(),
                                     SQLITE_TRANSIENT, SQLITE_UTF8);
    } else if (value.isBytes()) {
        status =
            sqlite3_bind_blob64(statement, parameter, value.bytes().data(), value.bytes().size(), SQLITE_TRANSIENT);
    } else if (value.isInteger() || value.isBoolean()) {
        status = sqlite3_bind_int64(statement, parameter,
                                    value.isInteger() ? value.integer() : std::int64_t{value.boolean()});
    } else {
        status = sqlite3_bind_double(statement, parameter, value.toDouble());
    }
    database_.connection_->check(status);
}

void Statement::bindBlob(int parameter, std::string_view digits) {
    const bool isAsRead = digits.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    const std::optional<std::string> bytes = isAsRead ? fromHex(digits) : std::nullopt;
    bind(parameter, bytes ? Value::ofBytes(*bytes) : Value());
}

bool Statement::next() {
    const int status = sqlite3_step(statement_.get());
    database_.connection_->check(status);
    return status == SQLITE_ROW;
}

int Statement::columnCount() const { return sqlite3_column_count(statement_.get()); }

Stored Statement::stored(int column) const {
    sqlite3_value* value = sqlite3_column_value(statement_.get(), column);
    const auto bytesAt = [value](const void* first) {
        return std::string_view(static_cast<const char*>(first), sqlite3_value_bytes(value));
    };
    switch (sqlite3_value_type(value)) {
        case SQLITE_INTEGER: return {.kind = Stored::Kind::Integer, .integer = sqlite3_value_int64(value)};
        case SQLITE_FLOAT: return {.kind = Stored::Kind::Real, .real = sqlite3_value_double(value)};
        case SQLITE_TEXT: return {.kind = Stored::Kind::Text, .bytes = bytesAt(sqlite3_value_text(value))};
        case SQLITE_BLOB: return {.kind = Stored::Kind::Blob, .bytes = bytesAt(sqlite3_value_blob(value))};
        default: return {};
    }
}

Value Stored::value() const {
    switch (kind) {
        case Kind::Integer: return Value::ofInteger(integer);
        case Kind::Real: return Value::ofReal(real);
        case Kind::Text: return Value::ofString(std::string(bytes));
        case Kind::Blob: return Value::ofString(fmt::format("{:02x}", fmt::join(std::as_bytes(std::span(bytes)), "")));
        case Kind::Null: break;
    }
    return {};
}

std::string quotedName(std::string_view name) { return enquoted(name, '`'); }

}  // namespace planstep::sqlite
