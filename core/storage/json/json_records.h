#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/storage/columns/text_hash.h"
#include "core/storage/json/json_format.h"
#include "core/storage/json/scanner.h"

namespace planstep::json {

/// Where a file keeps its rows: one object after another, as in JSON Lines, or in an array.
struct Shape {
    /// The offset after the array's bracket.
    std::optional<std::size_t> arrayStart;
    /// Whether the array is a member of an object.
    bool isWrapped = false;
};

/// Throws `Error` if the format's `rowsKey` names no array near the start of the file.
Shape shapeOf(const std::filesystem::path& file, const Format& format, const JobToken& stop);

/// If the file is one object, its first member that is an array of objects; otherwise empty.
std::string likelyRowsKey(const std::filesystem::path& file, const Format& format, const JobToken& stop);

CuttingRules cuttingRules(const Shape& shape, const Format& format);

struct Member {
    std::string_view key;
    Cell value;
};

/// The objects of a piece.
class ObjectReader {
public:
    ObjectReader(const Piece& piece, const Shape& shape, const Format& format);

    /// False after the last. Throws `Error`, with the line, for text that is not JSON or not an object.
    bool next();
    const std::vector<Member>& members() const { return members_; }
    std::size_t objectStart() const { return start_; }

    /// Throws `Error`, unless the format ignores errors, in which case the last value counts.
    void refuseRepeated(const Member& member) const;

private:
    bool readObject();
    void readKey(std::size_t member);
    void readPastArray();

    const Piece& piece_;
    const Shape& shape_;
    const Format& format_;
    Scanner scanner_;
    std::vector<Member> members_;
    /// For each of those, its text up to the colon. The next object most likely has the same.
    std::vector<std::string_view> writtenKeys_;
    std::size_t start_ = 0;
};

/// Numbers keys in the order in which they are added.
class KeyIndex {
public:
    KeyIndex() = default;
    KeyIndex(const KeyIndex&) = delete;
    KeyIndex& operator=(const KeyIndex&) = delete;

    std::size_t size() const { return views_.size(); }
    const std::string& operator[](std::size_t number) const { return keys_[number]; }

    /// `size()` if it is not there. Most objects have their keys in the same order, so a right `guess` saves hashing.
    std::size_t find(std::string_view key, std::size_t guess) const {
        return guess < views_.size() && isSameText(views_[guess], key) ? guess : lookUp(key);
    }
    std::size_t add(std::string_view key);

private:
    std::size_t lookUp(std::string_view key) const;

    std::deque<std::string> keys_;
    std::vector<std::string_view> views_;
    std::unordered_map<std::string_view, std::size_t> numbers_;
};

}  // namespace planstep::json
