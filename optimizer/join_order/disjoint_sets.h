#pragma once

#include <numeric>
#include <vector>

namespace planstep {

/// The numbers below a size, in sets that can be merged. A set is known by its least member.
class DisjointSets {
public:
    explicit DisjointSets(int size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    int find(int member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    /// False if they were in one set already.
    bool merge(int a, int b) {
        a = find(a);
        b = find(b);
        parents_[a < b ? b : a] = a < b ? a : b;
        return a != b;
    }

private:
    std::vector<int> parents_;
};

}  // namespace planstep
