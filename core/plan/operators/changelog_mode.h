#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace planstep {

/// The kinds of change that travel on an edge of a streaming plan.
struct ChangelogMode {
    bool inserts = false;
    bool updatesBefore = false;
    bool updatesAfter = false;
    bool deletes = false;

    static constexpr ChangelogMode insertOnly() { return {.inserts = true}; }
    static constexpr ChangelogMode all() { return {true, true, true, true}; }
    /// The reverse of `toString`. Nothing for other text.
    static std::optional<ChangelogMode> parse(std::string_view text);

    /// As a sink's is, and any node's before the modes are inferred.
    bool isEmpty() const { return *this == ChangelogMode(); }
    /// Whether a row, once sent, may be changed or taken back.
    bool revises() const { return updatesAfter || deletes; }
    /// `I,UB,UA,D` or `NONE`.
    std::string toString() const;

    ChangelogMode operator|(const ChangelogMode& other) const;
    bool operator==(const ChangelogMode&) const = default;
};

}  // namespace planstep
