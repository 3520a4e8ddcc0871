#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <string>
#include <string_view>

#include <cstdint>
#include "core/types/error.h"
#include "core/types/job_token.h"
#include "core/types/value.h"

struct sqlite3;
struct sqlite3_stmt;

/// A thin owner of SQLite's handles. Whatever fails throws `Failure`.
namespace planstep::sqlite {

/// Its message names the file.
class Failure : public Error {
public:
    Failure(const std::string& file, Message cause, bool isBusy);

    const Message& cause() const { return cause_; }
    /// Whether another program holds a lock on the file.
    bool isBusy() const { return isBusy_; }

private:
    Message cause_;
    bool isBusy_;
};

class Database {
public:
    /// A stop request interrupts whatever runs on it, which then throws `Cancelled`.
    static Database openReadOnly(const std::filesystem::path& file, JobToken stop = {});
    /// Read-only, and so that no SQL stored in the file is run: its views cannot be read.
    static Database openInert(const std::filesystem::path& file, JobToken stop = {});
    /// To fill a file that nobody else uses, and that is thrown away after a failure: no locks, journal or syncs.
    static Database openDraft(const std::filesystem::path& file, JobToken stop = {});
    static Database inMemory();

    /// Any number of statements. Their rows are dropped.
    void execute(const std::string& sql) const;

    /// A collation that only the application that made the file has. Comparing bytes stands in for it.
    struct ForeignCollation {
        std::string name;
        bool hasCompared = false;
    };
    /// Those that the statements prepared so far have asked for.
    const std::list<ForeignCollation>& foreignCollations() const;
    /// Clears each `hasCompared`.
    void forgetComparisons() const;

private:
    friend class Statement;
    struct Connection;

    Database(const std::string& name, int flags, JobToken stop, const char* fileSystem = nullptr);

    std::shared_ptr<Connection> connection_;
};

/// A value as it is stored. Its bytes last until the statement moves on.
struct Stored {
    enum class Kind : std::uint8_t { Null, Integer, Real, Text, Blob };

    Kind kind = Kind::Null;
    std::int64_t integer = 0;
    double real = 0;
    std::string_view bytes;

    /// NULL, an integer, a real or a string. A blob comes as hexadecimal digits.
    Value value() const;
};

class Statement {
public:
    Statement(Database database, const std::string& sql);

    /// Starts over, keeping what is bound.
    void reset();
    /// Parameters count from 1. A decimal is bound as a double, and a boolean as 0 or 1.
    void bind(int parameter, const Value& value);
    /// The blob that `value` gives as `digits`, or NULL if they are not hexadecimal.
    void bindBlob(int parameter, std::string_view digits);
    /// False after the last row.
    bool next();

    int columnCount() const;
    Stored stored(int column) const;
    Value value(int column) const { return stored(column).value(); }
    bool isBlob(int column) const { return stored(column).kind == Stored::Kind::Blob; }

private:
    struct Finalizer {
        void operator()(sqlite3_stmt* statement) const;
    };

    Database database_;
    std::unique_ptr<sqlite3_stmt, Finalizer> statement_;
};

/// In backticks, because SQLite takes an unknown name in double quotes for a string.
std::string quotedName(std::string_view name);

}  // namespace planstep::sqlite
