#include "executor/rows/radix_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

#include "executor/rows/chunks.h"

/// A value of any type is a series of 64-bit words that sort as it does. Rows are sorted by their first word, those
/// that tie by their next, and so on through the keys.
namespace planstep::engine {
namespace {

using Word = std::uint64_t;

/// A sort of this many rows ends soon enough for Stop, and is worth a thread.
constexpr std::size_t pieceRows = 65'536;
constexpr Word signBit = Word{1} << 63U;
/// A word of text has this many bytes, and then how many the text has from there on, up to one more.
constexpr std::size_t textBytesInWord = 7;

/// The word that begins so many bytes into a value.
template <class T>
Word wordOf(const T& value, std::size_t depth) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        const std::size_t rest = std::min(value.size() - depth, sizeof(Word));
        Word word = 0;
        if (rest == sizeof(Word)) {
            std::memcpy(&word, value.data() + depth, sizeof(Word));
            word = (std::endian::native == std::endian::little ? __builtin_bswap64(word) : word) & ~Word{0xFF};
        } else {
            for (std::size_t i = 0; i < rest; ++i) {
                word |= Word{static_cast<std::uint8_t>(value[depth + i])} << (56 - (8 * i));
            }
        }
        return word | rest;
    } else if constexpr (std::is_same_v<T, double>) {
        const auto bits = std::bit_cast<Word>(value + 0.0);
        return std::isnan(value) ? ~Word{0} : (bits & signBit) != 0 ? ~bits : bits | signBit;
    } else if constexpr (std::is_same_v<T, Int128>) {
        return depth == 0 ? static_cast<Word>(value >> 64) ^ signBit : static_cast<Word>(value);
    } else {
        return static_cast<Word>(std::int64_t{value}) ^ signBit;
    }
}

/// Where the next word begins; 0 if this was the last.
template <class T>
std::size_t depthAfter(Word word, std::size_t depth) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        return (word & 0xFFU) > textBytesInWord ? depth + textBytesInWord : 0;
    } else {
        return std::is_same_v<T, Int128> && depth == 0 ? sizeof(Word) : 0;
    }
}

struct WordOfRow {
    Word word;
    RowIndex row;
};
using Words = std::span<WordOfRow>;

void sortByInsertion(Words words) {
    for (std::size_t next = 1; next < words.size(); ++next) {
        const WordOfRow moved = words[next];
        std::size_t place = next;
        for (; place > 0 && words[place - 1].word > moved.word; --place) {
            words[place] = words[place - 1];
        }
        words[place] = moved;
    }
}

/// Stable. It divides by the highest bits in which the words differ, and then does so in each bucket.
void sortWords(Words words, WordOfRow* spare, const Resources& resources) {
    constexpr std::size_t fewWords = 32;
    constexpr std::size_t widestDigit = 10;
    if (words.size() <= fewWords) {
        sortByInsertion(words);
        return;
    }
    if (std::ranges::is_sorted(words, {}, &WordOfRow::word)) {
        return;
    }
    const auto [least, greatest] = std::ranges::minmax(words, {}, &WordOfRow::word);
    const std::size_t bits = std::bit_width(greatest.word - least.word);
    const auto digitBits = std::min<std::size_t>({bits, widestDigit, std::bit_width(words.size() / 2)});
    const auto digitOf = [low = least.word, shift = bits - digitBits](Word word) { return (word - low) >> shift; };
    std::array<RowIndex, (1U << widestDigit)> room;
    const std::span ends = std::span(room).first(std::size_t{1} << digitBits);
    std::ranges::fill(ends, 0);
    for (std::size_t i = 0; i < words.size(); ++i) {
        spare[i] = words[i];
        ++ends[digitOf(words[i].word)];
    }
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), RowIndex{0});
    for (const WordOfRow& each : std::span(spare, words.size())) {
        words[ends[digitOf(each.word)]++] = each;
    }
    if (bits == digitBits) {
        return;
    }
    const auto sortBucket = [&](std::size_t bucket) {
        const std::size_t first = bucket == 0 ? 0 : ends[bucket - 1];
        sortWords(words.subspan(first, ends[bucket] - first), spare + first, resources);
    };
    if (words.size() > pieceRows) {
        resources.parallelFor(ends.size(), sortBucket);
        return;
    }
    for (std::size_t bucket = 0; bucket < ends.size(); ++bucket) {
        sortBucket(bucket);
    }
}

/// Rows that are equal in the keys before `key`, and in the first `depth` bytes of that.
struct Tie {
    std::span<RowIndex> rows;
    std::size_t key = 0;
    std::size_t depth = 0;
};

/// Orders tied rows by one more word. One thread uses it.
class TieBreaker {
public:
    TieBreaker(const Chunk& chunk, const Collation& keys, const Resources& resources)
        : chunk_(chunk), keys_(keys), resources_(resources) {}

    /// Adds the ties that remain to `open`.
    void breakOnce(Tie tie, std::vector<Tie>& open) {
        const Column& column = chunk_.columns[keys_[tie.key].column];
        if (column.isConstant()) {
            keep({tie.rows, tie.key + 1}, open);
            return;
        }
        if (tie.depth == 0 && column.validity() != nullptr) {
            const bool nullsFirst = keys_[tie.key].order.nullsFirst;
            const std::span later(std::ranges::stable_partition(
                tie.rows, [&](RowIndex row) { return column.isNull(row) == nullsFirst; }));
            const std::span earlier = tie.rows.first(tie.rows.size() - later.size());
            keep({nullsFirst ? earlier : later, tie.key + 1}, open);
            tie.rows = nullsFirst ? later : earlier;
        }
        if (tie.rows.size() > 1) {
            withElementType(column.layout(), [&]<class T>() { sortByWord(tie, column.values<T>(), open); });
        }
    }

private:
    void keep(const Tie& tie, std::vector<Tie>& open) const {
        if (tie.rows.size() > 1 && tie.key < keys_.size()) {
            open.push_back(tie);
        }
    }

    /// How many bytes all the texts begin with.
    static std::size_t sharedLength(const Tie& tie, const std::string_view* texts) {
        std::string_view shared = texts[tie.rows.front()].substr(tie.depth);
        for (auto row = tie.rows.begin() + 1; row != tie.rows.end() && !shared.empty(); ++row) {
            shared = {shared.begin(), std::ranges::mismatch(shared, texts[*row].substr(tie.depth)).in1};
        }
        return tie.depth + shared.size();
    }

    template <class T>
    void sortByWord(Tie tie, const T* values, std::vector<Tie>& open) {
        if constexpr (std::is_same_v<T, std::string_view>) {
            tie.depth = sharedLength(tie, values);
        }
        const Word flip = keys_[tie.key].order.descending ? ~Word{0} : 0;
        const Words words = roomFor(tie.rows.size());
        const auto fill = [&](std::size_t first, std::size_t count) {
            for (std::size_t i = first; i < first + count; ++i) {
                words[i] = {wordOf(values[tie.rows[i]], tie.depth) ^ flip, tie.rows[i]};
            }
        };
        words.size() > pieceRows ? resources_.parallelStretches(words.size(), fill) : fill(0, words.size());
        sortWords(words, words.data() + words.size(), resources_);
        for (std::size_t i = 0, first = 0; i < words.size(); ++i) {
            tie.rows[i] = words[i].row;
            if (i + 1 == words.size() || words[i + 1].word != words[i].word) {
                const std::size_t depth = depthAfter<T>(words[i].word ^ flip, tie.depth);
                keep({tie.rows.subspan(first, i + 1 - first), tie.key + (depth == 0 ? 1 : 0), depth}, open);
                first = i + 1;
            }
        }
    }

    /// As many again follow them.
    Words roomFor(std::size_t count) {
        if (count > capacity_) {
            room_ = std::make_unique_for_overwrite<WordOfRow[]>(2 * count);
            capacity_ = count;
        }
        return {room_.get(), count};
    }

    const Chunk& chunk_;
    const Collation& keys_;
    const Resources& resources_;
    std::unique_ptr<WordOfRow[]> room_;
    std::size_t capacity_ = 0;
};

/// A long tie divides its own work among the threads. What remains are short ones, in shares for a thread each.
std::vector<std::vector<Tie>> breakLongTies(Tie all, TieBreaker breaker) {
    std::vector<std::vector<Tie>> shares;
    std::size_t rowsInShare = pieceRows;
    for (std::vector<Tie> open{all}; !open.empty();) {
        const Tie tie = open.back();
        open.pop_back();
        if (tie.rows.size() > pieceRows) {
            breaker.breakOnce(tie, open);
            continue;
        }
        if (rowsInShare >= pieceRows) {
            shares.emplace_back();
            rowsInShare = 0;
        }
        shares.back().push_back(tie);
        rowsInShare += tie.rows.size();
    }
    return shares;
}

}  // namespace

std::vector<RowIndex> sortedOrder(const Chunk& chunk, const Collation& keys, const Resources& resources) {
    std::vector<RowIndex> rows = rowRange(0, chunk.rows);
    if (keys.empty()) {
        return rows;
    }
    std::vector<std::vector<Tie>> shares = breakLongTies({rows}, {chunk, keys, resources});
    resources.parallelFor(shares.size(), [&](std::size_t share) {
        TieBreaker breaker(chunk, keys, resources);
        for (std::vector<Tie>& open = shares[share]; !open.empty();) {
            const Tie tie = open.back();
            open.pop_back();
            breaker.breakOnce(tie, open);
        }
    });
    return rows;
}

}  // namespace planstep::engine
