#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/types/error.h"
#include "optimizer/estimates/logical_cost.h"
#include "optimizer/join_order/join_search.h"

namespace planstep {
namespace {

/// A bit for each of the MultiJoin's inputs.
using InputSet = std::uint64_t;

/// These bound the time and memory when the threshold is raised, or every table is linked to every other.
constexpr std::int64_t maxPairsExamined = 50'000'000;
constexpr std::int64_t maxJoinsEstimated = 50'000;

constexpr std::size_t losersKept = 3;

struct Subset;

/// The join of two smaller subsets' best trees.
struct Split {
    const Subset* left = nullptr;
    const Subset* right = nullptr;
    double cost = 0;
    /// Absent if it was not worth estimating.
    std::optional<double> rows;
};

struct Subset {
    InputSet inputs = 0;
    JoinTree best;
    Split bestSplit;
    /// The cheapest first.
    std::vector<Split> losers;
};

/// The subsets of one size, in the order in which they were found.
struct Level {
    std::vector<Subset> subsets;
    std::unordered_map<InputSet, std::size_t> positions;
};

class BushySearch {
public:
    BushySearch(const JoinGraph& graph, std::vector<LostOrder>* lost, const JobToken& stop)
        : graph_(graph), lost_(lost), stop_(stop) {}

    std::optional<std::vector<JoinTree>> run() {
        const std::vector<int> inputs = graph_.innerInputs();
        if (inputs.back() >= inputSetSize) {
            return std::nullopt;
        }
        for (const JoinGraph::Link& link : graph_.links()) {
            if (link.inputs.back() < inputSetSize) {
                links_.push_back(setOf(link.inputs));
            }
        }
        levels_.resize(inputs.size() + 1);
        for (const int input : inputs) {
            levels_[1].subsets.push_back({.inputs = setOf({input}), .best = graph_.leaf(input)});
        }
        for (std::size_t size = 2; size < levels_.size(); ++size) {
            if (!fillLevel(size)) {
                return std::nullopt;
            }
        }
        listLosers();
        return keptTrees();
    }

private:
    static constexpr int inputSetSize = std::numeric_limits<InputSet>::digits;

    static InputSet setOf(const std::vector<int>& inputs) {
        InputSet set = 0;
        for (const int input : inputs) {
            set |= InputSet{1} << input;
        }
        return set;
    }

    /// False if it gave up.
    bool fillLevel(std::size_t size) {
        for (std::size_t smallSize = 1; 2 * smallSize <= size; ++smallSize) {
            const std::vector<Subset>& small = levels_[smallSize].subsets;
            const std::vector<Subset>& large = levels_[size - smallSize].subsets;
            const bool areEqual = 2 * smallSize == size;
            for (std::size_t i = 0; i < small.size(); ++i) {
                throwIfStopped(stop_);
                for (std::size_t j = areEqual ? i + 1 : 0; j < large.size(); ++j) {
                    consider(areEqual ? small[i] : large[j], areEqual ? large[j] : small[i], levels_[size]);
                }
                if (pairsExamined_ > maxPairsExamined || joinsEstimated_ > maxJoinsEstimated) {
                    return false;
                }
            }
        }
        return true;
    }

    void consider(const Subset& left, const Subset& right, Level& level) {
        ++pairsExamined_;
        const InputSet both = left.inputs | right.inputs;
        const auto linksThem = [&](InputSet link) {
            return (link & ~both) == 0 && (link & left.inputs) != 0 && (link & right.inputs) != 0;
        };
        if ((left.inputs & right.inputs) != 0 || std::ranges::none_of(links_, linksThem)) {
            return;
        }
        const auto [position, isNew] = level.positions.emplace(both, level.subsets.size());
        if (isNew) {
            level.subsets.push_back({.inputs = both, .best = {}});
        }
        Subset& subset = level.subsets[position->second];
        Split split{&left, &right, left.best.cost + right.best.cost};
        if (isNew || split.cost < subset.best.cost) {
            ++joinsEstimated_;
            JoinTree tree = graph_.join(left.best, right.best, graph_.conjunctsBetween(left.best, right.best));
            split = {&left, &right, tree.cost, tree.rows};
            if (isNew || tree.cost < subset.best.cost) {
                subset.best = std::move(tree);
                std::swap(split, subset.bestSplit);
            }
        }
        if (!isNew && lost_ != nullptr) {
            subset.losers.insert(std::ranges::upper_bound(subset.losers, split.cost, {}, &Split::cost), split);
            subset.losers.resize(std::min(subset.losers.size(), losersKept));
        }
    }

    void listLosers() {
        for (const Level& level : levels_) {
            for (const Subset& subset : level.subsets) {
                for (const Split& split : subset.losers) {
                    lost_->push_back({{.inputs = subset.best.inputs,
                                       .text = joinText(split.left->best, split.right->best),
                                       .rows = split.rows.value_or(0),
                                       .cost = split.cost},
                                      split.rows.has_value()});
                }
            }
        }
    }

    std::vector<JoinTree> keptTrees() {
        std::erase_if(levels_, [](const Level& level) { return level.subsets.empty(); });
        std::vector<Subset>& largest = levels_.back().subsets;
        const auto cheapest = std::ranges::min_element(
            largest, {}, [&](const Subset& subset) { return graph_.costWithInputs(subset.best); });
        std::rotate(cheapest, cheapest + 1, largest.end());

        std::vector<JoinTree> trees;
        for (Level& level : levels_) {
            for (Subset& subset : level.subsets) {
                trees.push_back(std::move(subset.best));
            }
        }
        return trees;
    }

    const JoinGraph& graph_;
    std::vector<LostOrder>* lost_;
    const JobToken& stop_;
    std::vector<InputSet> links_;
    /// By the size of their subsets.
    std::vector<Level> levels_;
    std::int64_t pairsExamined_ = 0;
    std::int64_t joinsEstimated_ = 0;
};

}  // namespace

std::optional<std::vector<JoinTree>> searchAllSubsets(const JoinGraph& graph, std::vector<LostOrder>* lost,
                                                      const JobToken& stop) {
    return BushySearch(graph, lost, stop).run();
}

}  // namespace planstep
