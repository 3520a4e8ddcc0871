#include "core/storage/json/json_detection.h"

#include <algorithm>
#include <memory>
#include <mutex>

#include <fmt/format.h>

#include "core/storage/files/file_union.h"
#include "core/storage/json/json_records.h"
#include "core/storage/json/shape_evidence.h"
#include "core/storage/option_reader.h"
#include "core/storage/text/type_inference.h"
#include "core/storage/text/unpacker.h"
#include "core/types/error.h"
#include "core/types/limits.h"
#include "core/types/text/strings.h"

namespace planstep::json {
namespace {

/// What the values of one key allow its column to be.
struct KeyEvidence {
    TypeEvidence values;
    ShapeEvidence shape;
    bool hasScalar = false;
    bool hasBareValue = false;
    /// A string such as `1,234`, which only a guess could make a number.
    bool hasSpelledNumber = false;

    void see(const Cell& value, bool isLenient) {
        if (value.kind == Cell::Kind::Plain && (value.text.starts_with('{') || value.text.starts_with('['))) {
            Scanner scanner(value.text);
            shape.see(scanner);
        } else {
            hasScalar |= value.kind != Cell::Kind::Null;
        }
        if (value.kind == Cell::Kind::Plain) {
            hasBareValue = true;
            values.vouchForNumbers();
        } else if (!hasSpelledNumber && values.mayBeNumber()) {
            const std::string_view text = trimmedOfSpaces(value.text);
            hasSpelledNumber = !spellsMissingValue(text) && !Decimal::parse(text);
        }
        values.see(value, isLenient);
    }

    void merge(const KeyEvidence& other) {
        shape.merge(other.shape);
        hasScalar |= other.hasScalar;
        values.merge(other.values);
        hasBareValue |= other.hasBareValue;
        hasSpelledNumber |= other.hasSpelledNumber;
    }

    /// JSON has numbers and truth values of its own, so a column of strings alone is neither.
    bool allows(const DataType& type) const {
        return type.isNumber() ? hasBareValue && !hasSpelledNumber : type.id != TypeId::Boolean || hasBareValue;
    }
};

struct Survey {
    KeyIndex keys;
    std::vector<KeyEvidence> evidence;
    std::size_t rows = 0;
    std::size_t members = 0;

    void add(std::string_view key, KeyEvidence first, const std::filesystem::path& file) {
        if (keys.size() == limits::columnsInTable) {
            throw Error(say("'%1' has more different keys than the limit of %2 columns", file.string(),
                            limits::columnsInTable));
        }
        evidence.push_back(std::move(first));
        keys.add(key);
    }

    void read(const Piece& piece, const Shape& shape, const Format& format) {
        std::vector<std::size_t> lastRowWith;
        for (ObjectReader objects(piece, shape, format); objects.next();) {
            ++rows;
            members += objects.members().size();
            std::size_t guess = 0;
            for (const Member& member : objects.members()) {
                const std::size_t column = keys.find(member.key, guess);
                if (column == keys.size()) {
                    add(member.key, {}, piece.file);
                    lastRowWith.push_back(0);
                }
                if (std::exchange(lastRowWith[column], rows) == rows) {
                    objects.refuseRepeated(member);
                }
                evidence[column].see(member.value, format.cells.lenient);
                guess = column + 1;
            }
        }
    }

    void merge(const Survey& other, const std::filesystem::path& file) {
        rows += other.rows;
        members += other.members;
        for (std::size_t i = 0; i < other.keys.size(); ++i) {
            if (const std::size_t column = keys.find(other.keys[i], i); column < keys.size()) {
                evidence[column].merge(other.evidence[i]);
            } else {
                add(other.keys[i], other.evidence[i], file);
            }
        }
    }
};

void requireTable(const Survey& survey, const std::filesystem::path& file) {
    if (survey.keys.size() == 0) {
        throw Error(say("'%1' is empty: it needs an object with a key, to name a column", file.string()));
    }
    // A missing key takes memory as a NULL, so a small file could ask for a great deal.
    constexpr std::size_t harmlessCells = 50'000'000;
    constexpr std::size_t mostCellsPerValue = 100;
    const std::size_t cells = survey.rows * survey.keys.size();
    if (cells > harmlessCells && cells / mostCellsPerValue > survey.members) {
        throw Error(
            say("'%1' would have %2 columns that are over 99% NULL; declare a table with the keys that you need",
                file.string(), survey.keys.size()));
    }
}

void detectRowsKey(const std::filesystem::path& file, const JobToken& stop, FoundTable& table) {
    // The name of a JSON Lines file says that each of its objects is a row, even if there is only one.
    if (table.options.contains("json.rows-key") || hasExtension(unpackedName(file), "jsonl|ndjson")) {
        return;
    }
    if (const std::string key = likelyRowsKey(file, formatFrom(table.options), stop); !key.empty()) {
        table.options["json.rows-key"] = key;
        table.notices.push_back(fmt::format(
            "the rows are those under '{}', and the rest was left out; the option 'json.rows-key' names others", key));
    }
}

/// Gives the file's keys.
std::vector<std::string> surveyFile(const std::filesystem::path& file, const Format& format, const LoadOptions& options,
                                    Survey& all) {
    const Shape shape = shapeOf(file, format, options.stop);
    Survey survey;
    // Pieces are merged in the order of the file, which is then that of the keys.
    std::map<std::size_t, std::unique_ptr<Survey>> waiting;
    std::size_t next = 0;
    std::mutex mutex;
    forEachPiece(file, cuttingRules(shape, format), Progress::Stage::Inspecting, options, [&](const Piece& piece) {
        auto part = std::make_unique<Survey>();
        part->read(piece, shape, format);
        const std::scoped_lock lock(mutex);
        for (waiting[piece.number] = std::move(part); waiting.contains(next); waiting.erase(next++)) {
            survey.merge(*waiting[next], file);
        }
        return true;
    });
    all.merge(survey, file);
    std::vector<std::string> keys;
    keys.reserve(survey.keys.size());
    for (std::size_t i = 0; i < survey.keys.size(); ++i) {
        keys.push_back(survey.keys[i]);
    }
    return keys;
}

}  // namespace

bool recognizes(std::string_view start) {
    std::string visible(start);
    // This leaves out white space, a byte order mark, and the zeros of UTF-16.
    std::erase_if(visible, [](char byte) { return byte <= ' ' || byte > '~'; });
    return visible.starts_with("{\"") || visible.starts_with("[{\"");
}

std::vector<std::string> detect(const std::filesystem::path& file, const JobToken& stop, FoundTable& table) {
    settleEncoding(file, "json.encoding", stop, table);
    detectRowsKey(file, stop, table);
    return {};
}

void inspect(Files files, const LoadOptions& options, Inspection& inspection) {
    FoundTable& table = inspection.table;
    table.options.try_emplace("json.lenient", "true");
    Survey survey;
    inspectEach(files, table, [&](const std::filesystem::path& file, FoundTable& part) {
        detect(file, options.stop, part);
        return surveyFile(file, formatFrom(part.options), options, survey);
    });
    requireTable(survey, table.options.at("path"));
    inspection.rows = survey.rows;

    const Format format = formatFrom(table.options);
    std::vector<TypeEvidence> columns;
    std::ranges::transform(survey.evidence, std::back_inserter(columns), &KeyEvidence::values);
    Spelling spelling{DecimalMark::Point, format.cells.spelling.dateOrder};
    spelling.dateOrder = spelling.dateOrder ? spelling.dateOrder : agreedSpelling(columns, {}).dateOrder;
    if (spelling.dateOrder) {
        table.options["json.date-order"] = optionValue(*spelling.dateOrder);
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const std::string& name = survey.keys[column];
        addColumn(name, columns[column], spelling, {DecimalMark::Point, format.cells.spelling.dateOrder}, "json.",
                  inspection);
        const KeyEvidence& evidence = survey.evidence[column];
        Field& field = table.fields.back();
        if (const DataType shape = evidence.shape.type(); shape.isNested() && !evidence.hasScalar) {
            field.type = DataType::json(shape);
        } else if (!evidence.allows(field.type)) {
            const std::string notice =
                fmt::format("column {} stays text, because it has values in quotes; CAST reads them as {}", name,
                            sqlName(field.type));
            overrideType(field, DataType::of(TypeId::Varchar), inspection);
            inspection.remarks[name].notices.push_back(notice);
        }
    }
}

}  // namespace planstep::json
