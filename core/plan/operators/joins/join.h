#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/plan/operators/operator.h"

namespace planstep {

enum class JoinType : std::uint8_t { Inner, Left, Right, Full, Semi, Anti };
enum class Side : std::uint8_t { Left, Right };

inline Side opposite(Side side) { return side == Side::Left ? Side::Right : Side::Left; }
inline bool padsLeftWithNulls(JoinType type) { return type == JoinType::Right || type == JoinType::Full; }
inline bool padsRightWithNulls(JoinType type) { return type == JoinType::Left || type == JoinType::Full; }
inline bool isSemiOrAnti(JoinType type) { return type == JoinType::Semi || type == JoinType::Anti; }
/// `INNER`, `LEFT` and so on.
std::string_view nameOf(JoinType type);

/// A hint that names one of this join's inputs.
struct JoinHint {
    enum class Kind : std::uint8_t { Broadcast, ShuffleHash, ShuffleMerge, NestLoop, StateTtl };

    Kind kind = Kind::Broadcast;
    Side side = Side::Left;
    /// The argument that named the side.
    std::string input;
    /// How long STATE_TTL has that side kept, as it writes it.
    std::string stateTtl;

    bool operator==(const JoinHint& other) const {
        return kind == other.kind && side == other.side && stateTtl == other.stateTtl;
    }
};
/// `BROADCAST`, `SHUFFLE_HASH` and so on.
std::string_view nameOf(JoinHint::Kind kind);

/// The condition reads the left input's columns and then the right's, with the inputs' own
/// nullability. A semi or anti join delivers only the left ones.
struct Join {
    static constexpr NodeKind nodeKind = NodeKind::Join;
    static constexpr std::string_view operatorName = "Join";

    JoinType type = JoinType::Inner;
    Expr condition;
    /// In written order.
    std::vector<JoinHint> hints;

    static constexpr auto members = std::tuple{member("type", &Join::type), evaluated("condition", &Join::condition),
                                               member("hints", &Join::hints)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<Join>& node);
    static Summary summary(const NodeOf<Join>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Join>& node);
};

/// The join that a logical or physical node computes; null for other nodes.
inline const Join* joinOf(const Node& node) { return node.joinComputed(); }

}  // namespace planstep
