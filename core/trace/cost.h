#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace planstep {

/// Flink's five-part cost. `optimizer/estimates` computes and compares it.
struct Cost {
    double rows = 0;
    double cpu = 0;
    double io = 0;
    double network = 0;
    double memory = 0;

    bool operator==(const Cost&) const = default;
};

/// Where a number came from.
enum class Provenance : std::uint8_t { Derived, Measured, SetByUser, Default };

/// A number with the way it was computed.
struct Formula {
    struct Term {
        std::string name;
        double value = 0;
        Provenance provenance = Provenance::Derived;

        bool operator==(const Term&) const = default;
    };

    /// What is computed: `rows`, `cpu`.
    std::string name;
    double value = 0;
    /// With each term's name in braces: `8 × ({left rows} + {right rows})`.
    std::string expression;
    std::vector<Term> terms;
    /// Of a derived number, the least certain among all that it rests on.
    Provenance provenance = Provenance::Derived;

    /// `8 × (left rows + right rows)`.
    std::string withNames() const;
    /// `8 × (4 + 1e8)`.
    std::string withNumbers() const;
    bool operator==(const Formula&) const = default;
};

}  // namespace planstep
