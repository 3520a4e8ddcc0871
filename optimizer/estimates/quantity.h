#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/trace/cost.h"

namespace planstep {

/// A number that knows how certain it is. Arithmetic on named quantities also writes its own
/// formula down, so an explanation cannot differ from the computation. Unnamed ones cost no text.
class Quantity {
public:
    Quantity(double value = 0, Provenance provenance = Provenance::Derived) : value_(value), provenance_(provenance) {}

    double value() const { return value_; }
    Provenance provenance() const { return provenance_; }

    /// The same number as one term of a formula.
    Quantity named(std::string name) const;
    Formula toFormula(std::string name) const;

    friend Quantity operator+(const Quantity& a, const Quantity& b);
    friend Quantity operator-(const Quantity& a, const Quantity& b);
    friend Quantity operator*(const Quantity& a, const Quantity& b);
    friend Quantity operator/(const Quantity& a, const Quantity& b);
    friend Quantity power(const Quantity& base, const Quantity& exponent);
    friend Quantity min(const Quantity& a, const Quantity& b);
    friend Quantity max(const Quantity& a, const Quantity& b);
    friend Quantity ln(const Quantity& a);
    friend Quantity exp(const Quantity& a);
    friend Quantity trunc(const Quantity& a);

private:
    /// How tightly a text holds together.
    enum class Binding : std::uint8_t { Sum, Product, Power, Atom };
    struct Text;

    std::string textWithin(Binding context) const;
    static Quantity infix(double value, const Quantity& a, std::string_view sign, const Quantity& b, Binding binding);
    static Quantity call(double value, std::string_view function, const Quantity& a, const Quantity* b = nullptr);
    void write(std::string expression, Binding binding, const Quantity& a, const Quantity* b);

    double value_;
    Provenance provenance_;
    std::shared_ptr<const Text> text_;
};

/// One of Flink's assumptions.
inline Quantity byDefault(double value) { return {value, Provenance::Default}; }

/// Names the terms of a computation if its formula is wanted, and otherwise does nothing.
struct Terms {
    bool wanted = false;

    Quantity operator()(std::string_view name, const Quantity& quantity) const {
        return wanted ? quantity.named(std::string(name)) : quantity;
    }
};
inline constexpr Terms withFormula{true};

}  // namespace planstep
