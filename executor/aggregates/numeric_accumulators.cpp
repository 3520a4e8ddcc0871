
#include <algorithm>

#include "core/types/error.h"
#include "core/types/numbers/decimal_arithmetic.h"
#include "core/types/type_rules.h"
#include "executor/aggregates/accumulators.h"
#include "executor/expressions/compiled_expr.h"

namespace planstep::engine {
namespace {

DataType wideType(int scale) { return DataType::decimal(DataType::maxDecimalPrecision, scale); }

[[noreturn]] void throwOverflow(const DataType& type) {
    throw ValueError(say("overflow: a sum is out of range for %1%2", sqlName(type),
                         type.isInteger() ? say("; cast the argument to a wider type") : Message()));
}

template <class T>
Column narrowExact(const Column& sums, const DataType& type) {
    const StoredRange range = rangeOf(type);
    return makeColumn<T>(type, sums.size(), [&](std::size_t row) -> std::optional<T> {
        if (sums.isNull(row)) {
            return std::nullopt;
        }
        if (!range.contains(sums.values<Int128>()[row])) {
            throwOverflow(type);
        }
        return static_cast<T>(sums.values<Int128>()[row]);
    });
}

/// Adding to one total in memory makes each row wait for the last, so that case has loops of its own.
bool isOneGroup(Groups groups) {
    if (groups.empty() || groups.front() != groups.back()) {
        return false;
    }
    RowIndex differences = 0;
    for (const RowIndex group : groups) {
        differences |= group ^ groups.front();
    }
    return differences == 0;
}

class Count final : public Accumulator {
public:
    void resize(std::size_t groups) override { counts_.resize(groups); }

    void add(Groups groups, Columns arguments) override {
        const bool hasNulls =
            std::ranges::any_of(arguments, [](const Column& column) { return column.validity() != nullptr; });
        std::int64_t* counts = counts_.data();
        if (!hasNulls && isOneGroup(groups)) {
            counts[groups.front()] += std::ssize(groups);
            return;
        }
        for (std::size_t row = 0; row < groups.size(); ++row) {
            const auto isNull = [&](const Column& column) { return column.isNull(row); };
            counts[groups[row]] += hasNulls && std::ranges::any_of(arguments, isNull) ? 0 : 1;
        }
    }

    void merge(Groups groups, Columns buffers) override {
        forEachValue<std::int64_t>(groups, buffers[0],
                                   [&](RowIndex group, std::int64_t count) { counts_[group] += count; });
    }

    std::vector<Column> buffers(std::size_t first, std::size_t count) const override { return {results(first, count)}; }

    Column results(std::size_t first, std::size_t count) const override {
        return makeColumn<std::int64_t>(DataType::of(TypeId::BigInt), count,
                                        [&](std::size_t i) { return counts_[first + i]; });
    }

    std::size_t bytes() const override { return counts_.capacity() * sizeof(std::int64_t); }

    Following following() const override { return Following::Retractions; }
    void follow(Moves moves, Columns arguments, Accumulator& copies) override {
        std::vector<std::int64_t>& copied = dynamic_cast<Count&>(copies).counts_;
        for (std::size_t row = 0; row < moves.size(); ++row) {
            const bool isNull =
                std::ranges::any_of(arguments, [&](const Column& column) { return column.isNull(row); });
            std::int64_t& count = counts_[moves[row].group];
            count = (moves[row].startsAnew ? 0 : count) + (isNull ? 0 : moves[row].sign);
            copied[row] = count;
        }
    }

private:
    std::vector<std::int64_t> counts_;
};

/// Exact numbers add up in 128 bits, so that only the result has to fit its type.
template <class Total>
class Sum final : public Accumulator {
public:
    Sum(DataType type, bool startsAtZero) : type_(std::move(type)), startsAtZero_(startsAtZero) {}

    void resize(std::size_t groups) override {
        totals_.resize(groups);
        hasValue_.resize(groups, startsAtZero_ ? 1 : 0);
    }

    void add(Groups groups, Columns arguments) override {
        withElementType(arguments[0].layout(), [&]<class T>() {
            if constexpr (!std::is_same_v<T, std::string_view>) {
                addValues<T>(groups, arguments[0]);
            }
        });
    }

    void merge(Groups groups, Columns buffers) override { add(groups, buffers); }

    std::vector<Column> buffers(std::size_t first, std::size_t count) const override {
        const DataType type = std::is_same_v<Total, double> ? DataType::of(TypeId::Double) : wideType(type_.scale);
        return {makeColumn<Total>(type, count, [&](std::size_t i) {
            return hasValue_[first + i] != 0 ? std::optional(totals_[first + i]) : std::nullopt;
        })};
    }

    Column results(std::size_t first, std::size_t count) const override {
        return narrowSums(buffers(first, count).front(), type_);
    }

    std::size_t bytes() const override { return totals_.capacity() * (sizeof(Total) + 1); }

    Following following() const override { return Following::Retractions; }
    void follow(Moves moves, Columns arguments, Accumulator& copies) override {
        valueCounts_.resize(totals_.size());
        withElementType(arguments[0].layout(), [&]<class T>() {
            if constexpr (!std::is_same_v<T, std::string_view>) {
                followValues<T>(moves, arguments[0], dynamic_cast<Sum&>(copies));
            }
        });
    }

private:
    template <class T>
    void followValues(Moves moves, const Column& column, Sum& copies) {
        for (std::size_t row = 0; row < moves.size(); ++row) {
            const Move& move = moves[row];
            std::int64_t& count = valueCounts_[move.group];
            Total& total = totals_[move.group];
            count = move.startsAnew ? 0 : count;
            total = count == 0 ? 0 : total;
            if (move.sign != 0 && !column.isNull(row)) {
                const Total value = static_cast<Total>(column.values<T>()[row]) * move.sign;
                if constexpr (std::is_same_v<Total, double>) {
                    total += value;
                } else if (__builtin_add_overflow(total, value, &total)) {
                    throwOverflow(type_);
                }
                count += move.sign;
            }
            copies.totals_[row] = count == 0 ? 0 : total;
            copies.hasValue_[row] = startsAtZero_ || count > 0 ? 1 : 0;
        }
    }

    template <class T>
    void addValues(Groups groups, const Column& column) {
        Total* totals = totals_.data();
        std::uint8_t* hasValue = hasValue_.data();
        bool overflows = false;
        const auto addTo = [&](Total& total, T value) {
            if constexpr (std::is_same_v<T, Int128> && std::is_same_v<Total, Int128>) {
                overflows |= __builtin_add_overflow(total, value, &total);
            } else {
                total += static_cast<Total>(value);
            }
        };
        if (column.validity() == nullptr && isOneGroup(groups)) {
            Total total = totals[groups.front()];
            std::ranges::for_each(std::span(column.values<T>(), groups.size()), [&](T value) { addTo(total, value); });
            totals[groups.front()] = total;
            hasValue[groups.front()] = 1;
        } else {
            forEachValue<T>(groups, column, [&, totals, hasValue](RowIndex group, T value) {
                addTo(totals[group], value);
                hasValue[group] = 1;
            });
        }
        if (overflows) {
            throwOverflow(type_);
        }
    }

    DataType type_;
    bool startsAtZero_;
    std::vector<Total> totals_;
    std::vector<std::uint8_t> hasValue_;
    /// Only for `follow`.
    std::vector<std::int64_t> valueCounts_;
};

std::unique_ptr<Accumulator> sumOf(const DataType& type, bool startsAtZero) {
    if (type.isApproximate()) {
        return std::make_unique<Sum<double>>(type, startsAtZero);
    }
    return std::make_unique<Sum<Int128>>(type, startsAtZero);
}

class Average final : public CountedAccumulator {
public:
    explicit Average(const AggregateCall& call)
        : CountedAccumulator(sumOf(call.arguments.front().type(), true)), type_(call.type) {}

    void add(Groups groups, Columns arguments) override {
        value().add(groups, arguments);
        counter().add(groups, arguments);
    }

    Following following() const override { return Following::Retractions; }
    void follow(Moves moves, Columns arguments, Accumulator& copies) override {
        value().follow(moves, arguments, dynamic_cast<Average&>(copies).value());
        counter().follow(moves, arguments, dynamic_cast<Average&>(copies).counter());
    }

    Column results(std::size_t first, std::size_t count) const override {
        const std::vector<Column> state = buffers(first, count);
        const auto* counts = state[1].values<std::int64_t>();
        if (state[0].layout() == Layout::Double) {
            return narrowSums(makeColumn<double>(state[0].type(), count,
                                                 [&](std::size_t i) {
                                                     return counts[i] > 0
                                                                ? std::optional(state[0].values<double>()[i] /
                                                                                static_cast<double>(counts[i]))
                                                                : std::nullopt;
                                                 }),
                              type_);
        }
        return narrowSums(makeColumn<Int128>(wideType(type_.scale), count,
                                             [&](std::size_t i) {
                                                 const Decimal sum{state[0].values<Int128>()[i], state[0].type().scale};
                                                 return counts[i] > 0 ? std::optional(exactMean(sum, counts[i]))
                                                                      : std::nullopt;
                                             }),
                          type_);
    }

private:
    Int128 exactMean(const Decimal& sum, std::int64_t count) const {
        if (type_.id != TypeId::Decimal) {
            return sum.unscaled / count;
        }
        const std::optional<Decimal> mean = divide(sum, {count, 0}, type_.scale);
        if (!mean) {
            throwOverflow(type_);
        }
        return mean->unscaled;
    }

    DataType type_;
};

}  // namespace

Column narrowSums(const Column& sums, const DataType& type) {
    if (sums.layout() != Layout::Wide) {
        return type.id == TypeId::Float ? castColumn(sums, type.withNullable(true)) : sums;
    }
    switch (layoutOf(type)) {
        case Layout::Int32: return narrowExact<std::int32_t>(sums, type);
        case Layout::Int64: return narrowExact<std::int64_t>(sums, type);
        default: return narrowExact<Int128>(sums, type);
    }
}

std::unique_ptr<Accumulator> makeCount() { return std::make_unique<Count>(); }
std::unique_ptr<Accumulator> makeSum(const AggregateCall& call) {
    return sumOf(call.type, call.function == AggregateFunction::Sum0);
}
std::unique_ptr<Accumulator> makeAverage(const AggregateCall& call) { return std::make_unique<Average>(call); }

}  // namespace planstep::engine
