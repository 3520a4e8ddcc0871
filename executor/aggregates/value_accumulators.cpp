#include <algorithm>
#include <string>

#include "core/storage/columns/nested_columns.h"
#include "core/types/error.h"
#include "executor/aggregates/accumulators.h"
#include "executor/rows/elements.h"

namespace planstep::engine {
namespace {

/// MIN, MAX, FIRST_VALUE or LAST_VALUE. As in Flink, all four pass over NULLs.
template <class T>
class Choice final : public Accumulator {
public:
    Choice(AggregateFunction function, DataType type) : function_(function), type_(std::move(type)) {}

    void resize(std::size_t groups) override { chosen_.resize(groups); }

    void add(Groups groups, Columns arguments) override {
        withPreference([&](const auto& isBetter) { choose(groups, arguments[0], isBetter); });
    }

    Following following() const override { return Following::Additions; }
    void follow(Moves moves, Columns arguments, Accumulator& copies) override {
        std::vector<Chosen>& copied = dynamic_cast<Choice&>(copies).chosen_;
        const T* values = arguments[0].values<T>();
        withPreference([&](const auto& isBetter) {
            for (std::size_t row = 0; row < moves.size(); ++row) {
                Chosen& chosen = chosen_[moves[row].group];
                if (moves[row].startsAnew) {
                    chosen.reset();
                }
                if (moves[row].sign > 0 && !arguments[0].isNull(row) && (!chosen || isBetter(values[row], *chosen))) {
                    chosen = values[row];
                }
                copied[row] = chosen;
            }
        });
    }

    void merge(Groups groups, Columns buffers) override { add(groups, buffers); }

    std::vector<Column> buffers(std::size_t first, std::size_t count) const override { return {results(first, count)}; }

    Column results(std::size_t first, std::size_t count) const override {
        return makeColumn<T>(type_, count, [&](std::size_t i) -> const auto& { return chosen_[first + i]; });
    }

    std::size_t bytes() const override { return (chosen_.capacity() * sizeof(Chosen)) + textBytes_; }

private:
    static constexpr bool isText = std::is_same_v<T, std::string_view>;
    using Chosen = std::optional<std::conditional_t<isText, std::string, T>>;

    /// Calls `use` with the test of whether a value replaces the old one.
    template <class Use>
    void withPreference(const Use& use) const {
        switch (function_) {
            case AggregateFunction::Min:
                return use([](const T& value, const T& old) { return elementPrecedes(value, old); });
            case AggregateFunction::Max:
                return use([](const T& value, const T& old) { return elementPrecedes(old, value); });
            default:
                return use([isLast = function_ == AggregateFunction::LastValue](const T&, const T&) { return isLast; });
        }
    }

    template <class IsBetter>
    void choose(Groups groups, const Column& column, const IsBetter& isBetter) {
        forEachValue<T>(groups, column, [&](RowIndex group, const T& value) {
            Chosen& chosen = chosen_[group];
            if (!chosen || isBetter(value, *chosen)) {
                if constexpr (isText) {
                    textBytes_ += value.size() - (chosen ? chosen->size() : 0);
                }
                chosen = value;
            }
        });
    }

    AggregateFunction function_;
    DataType type_;
    std::vector<Chosen> chosen_;
    std::size_t textBytes_ = 0;
};

/// The value in the row with the least or the greatest key, among the rows that have both. Of several, the least.
template <class Key>
class ArgumentChoice final : public Accumulator {
public:
    explicit ArgumentChoice(const AggregateCall& call)
        : wantsGreatest_(call.function == AggregateFunction::ArgMax),
          valueType_(call.arguments[0].type().withNullable(true)),
          keyType_(call.arguments[1].type().withNullable(true)) {}

    void resize(std::size_t groups) override { chosen_.resize(groups); }

    void add(Groups groups, Columns arguments) override {
        const nested::ElementWriter values(arguments[0]);
        std::string value;
        for (std::size_t row = 0; row < groups.size(); ++row) {
            const Key key = arguments[1].values<Key>()[row];
            Chosen& chosen = chosen_[groups[row]];
            const bool isWorse = chosen.key && (wantsGreatest_ ? elementPrecedes<Key>(key, *chosen.key)
                                                               : elementPrecedes<Key>(*chosen.key, key));
            if (isWorse || arguments[0].isNull(row) || arguments[1].isNull(row)) {
                continue;
            }
            value.clear();
            values.append(row, value);
            if (!chosen.key || !sameElement<Key>(key, *chosen.key) || value < chosen.value) {
                valueBytes_ += value.size() - chosen.value.size();
                chosen.key = key;
                chosen.value = value;
            }
        }
    }

    void merge(Groups groups, Columns buffers) override { add(groups, buffers); }

    std::vector<Column> buffers(std::size_t first, std::size_t count) const override {
        return {results(first, count),
                makeColumn<Key>(keyType_, count, [&](std::size_t i) -> const auto& { return chosen_[first + i].key; })};
    }

    std::size_t bufferCount() const override { return 2; }

    Column results(std::size_t first, std::size_t count) const override {
        ColumnBuilder builder(valueType_);
        for (const Chosen& chosen : std::span(chosen_).subspan(first, count)) {
            builder.appendValue(chosen.key ? nested::valueOf(chosen.value, valueType_) : Value());
        }
        return builder.finish();
    }

    std::size_t bytes() const override { return (chosen_.capacity() * sizeof(Chosen)) + valueBytes_; }

private:
    struct Chosen {
        std::optional<std::conditional_t<std::is_same_v<Key, std::string_view>, std::string, Key>> key;
        /// As an element of a nested value.
        std::string value;
    };

    bool wantsGreatest_;
    DataType valueType_;
    DataType keyType_;
    std::vector<Chosen> chosen_;
    std::size_t valueBytes_ = 0;
};

class SingleValue final : public CountedAccumulator {
public:
    explicit SingleValue(const DataType& type) : CountedAccumulator(makeChoice(AggregateFunction::FirstValue, type)) {}

    void add(Groups groups, Columns arguments) override {
        value().add(groups, arguments);
        counter().add(groups, {});
    }

    Column results(std::size_t first, std::size_t count) const override {
        const Column rows = counter().results(first, count);
        if (std::ranges::any_of(std::span(rows.values<std::int64_t>(), count),
                                [](std::int64_t seen) { return seen > 1; })) {
            throw ValueError(say("a subquery that stands for a single value returned more than one row"));
        }
        return value().results(first, count);
    }
};

class ListAgg final : public Accumulator {
public:
    void resize(std::size_t groups) override { lists_.resize(groups); }

    void add(Groups groups, Columns arguments) override {
        append(groups, arguments[0], arguments.size() > 1 ? &arguments[1] : nullptr);
    }

    void merge(Groups groups, Columns buffers) override { append(groups, buffers[1], buffers.data()); }

    std::vector<Column> buffers(std::size_t first, std::size_t count) const override {
        const auto separatorAt = [&](std::size_t i) { return std::string_view(lists_[first + i].firstSeparator); };
        return {makeColumn<std::string_view>(DataType::of(TypeId::Varchar), count, separatorAt), results(first, count)};
    }
    std::size_t bufferCount() const override { return 2; }

    Column results(std::size_t first, std::size_t count) const override {
        return makeColumn<std::string_view>(DataType::of(TypeId::Varchar), count,
                                            [&](std::size_t i) -> const auto& { return lists_[first + i].text; });
    }

    std::size_t bytes() const override { return (lists_.capacity() * sizeof(List)) + textBytes_; }

private:
    struct List {
        /// Stands before the text when it is appended to another list.
        std::string firstSeparator;
        std::optional<std::string> text;
    };

    void append(Groups groups, const Column& items, const Column* separators) {
        for (std::size_t row = 0; row < groups.size(); ++row) {
            if (items.isNull(row)) {
                continue;
            }
            std::string_view separator = ",";
            if (separators != nullptr) {
                separator = separators->isNull(row) ? "" : separators->values<std::string_view>()[row];
            }
            const std::string_view item = items.values<std::string_view>()[row];
            if (List& list = lists_[groups[row]]; list.text) {
                list.text->append(separator).append(item);
            } else {
                list = {std::string(separator), std::string(item)};
            }
            textBytes_ += separator.size() + item.size();
        }
    }

    std::vector<List> lists_;
    std::size_t textBytes_ = 0;
};

}  // namespace

std::unique_ptr<Accumulator> makeChoice(AggregateFunction function, const DataType& type) {
    return withElementType(layoutOf(type), [&]<class T>() -> std::unique_ptr<Accumulator> {
        return std::make_unique<Choice<T>>(function, type);
    });
}

std::unique_ptr<Accumulator> makeSingleValue(const DataType& type) { return std::make_unique<SingleValue>(type); }
std::unique_ptr<Accumulator> makeListAgg() { return std::make_unique<ListAgg>(); }

std::unique_ptr<Accumulator> makeArgumentChoice(const AggregateCall& call) {
    return withElementType(layoutOf(call.arguments[1].type()), [&]<class Key>() -> std::unique_ptr<Accumulator> {
        return std::make_unique<ArgumentChoice<Key>>(call);
    });
}

}  // namespace planstep::engine
