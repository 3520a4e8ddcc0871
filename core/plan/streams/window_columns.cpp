#include "core/plan/streams/window_columns.h"

#include <algorithm>

#include "core/plan/expr/join_keys.h"
#include "core/plan/operators/operators.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/upsert_keys.h"

namespace planstep {

namespace {

std::optional<int> firstAmong(const std::vector<int>& wanted, const std::vector<int>& columns) {
    const auto found = std::ranges::find_first_of(columns, wanted);
    return found != columns.end() ? std::optional(*found) : std::nullopt;
}

/// For a node whose last columns are the window's, from `start` on.
WindowColumns madeAt(const Node& node, Windowing windowing, int start) {
    windowing.time.reset();
    windowing.partition = columnsFrom(node, 0, windowing.partition);
    return {windowing, {start}, {start + 1}, start + 2 < node.width() ? std::vector{start + 2} : std::vector<int>()};
}

std::optional<WindowColumns> passedFrom(const Node& node, int input) {
    std::optional<WindowColumns> columns = windowColumnsOf(*node.inputs()[input]);
    if (columns) {
        for (std::vector<int>* each :
             {&columns->starts, &columns->ends, &columns->times, &columns->windowing.partition}) {
            *each = columnsFrom(node, input, *each);
        }
    }
    return columns;
}

bool hasSameWindows(const Windowing& a, const Windowing& b) {
    return a.window == b.window && a.isEventTime() == b.isEventTime();
}

std::optional<WindowColumns> ofUnion(const Node& node) {
    std::optional<WindowColumns> first = windowColumnsOf(*node.input());
    const auto isAlike = [&](const Plan& input) {
        const std::optional<WindowColumns> other = windowColumnsOf(*input);
        return other && hasSameWindows(other->windowing, first->windowing) && other->starts == first->starts &&
               other->ends == first->ends;
    };
    return first && std::all_of(node.inputs().begin() + 1, node.inputs().end(), isAlike) ? first : std::nullopt;
}

std::optional<WindowColumns> ofWindowJoin(const Node& node) {
    std::optional<WindowColumns> left = passedFrom(node, 0);
    if (const std::optional<WindowColumns> right = passedFrom(node, 1); left && right) {
        left->starts.insert(left->starts.end(), right->starts.begin(), right->starts.end());
        left->ends.insert(left->ends.end(), right->ends.begin(), right->ends.end());
        left->times.insert(left->times.end(), right->times.begin(), right->times.end());
    }
    return left;
}

/// Whether it is an operator with one input that sends each window's rows before the watermark passes that window.
bool keepsWindows(const Node& node) {
    const auto isWindowing = [](const auto& outcome) { return std::holds_alternative<Windowing>(outcome); };
    if (const auto* aggregate = node.as<Aggregate>()) {
        return isWindowing(windowingOfGroups(*node.input(), aggregate->keys));
    }
    if (const auto* rank = node.as<Rank>()) {
        return rank->windowing || (!node.streams() && isWindowing(windowingBy(*node.input(), rank->partition)));
    }
    if (const auto* deduplicate = node.as<Deduplicate>()) {
        return deduplicate->windowing.has_value();
    }
    static constexpr NodeKind stateless[] = {NodeKind::Filter,     NodeKind::Project, NodeKind::Calc,
                                             NodeKind::Exchange,   NodeKind::Expand,  NodeKind::TableFunction,
                                             NodeKind::LookupJoin, NodeKind::Spool};
    return std::ranges::count(stateless, node.kind()) > 0;
}

/// The topmost node that has no window columns although an input has; null if there is none.
const Node* whereWindowsEnd(const Node& node) {
    for (const Plan& input : node.inputs()) {
        if (windowColumnsOf(*input)) {
            return &node;
        }
        if (const Node* below = whereWindowsEnd(*input)) {
            return below;
        }
    }
    return nullptr;
}

bool readsSessionsDirectly(const Node& node) {
    const NodeKind kind = node.kind();
    return kind == NodeKind::WindowTableFunction || ((kind == NodeKind::Calc || kind == NodeKind::Project ||
                                                      kind == NodeKind::Filter || kind == NodeKind::Exchange) &&
                                                     readsSessionsDirectly(*node.input()));
}

}  // namespace

bool WindowColumns::includes(int column) const {
    return std::ranges::count(starts, column) + std::ranges::count(ends, column) + std::ranges::count(times, column) >
           0;
}

std::optional<WindowColumns> windowColumnsOf(const Node& node) {
    if (const auto* function = node.as<WindowTableFunction>()) {
        return madeAt(node, function->windowing, node.input()->width());
    }
    if (const auto* aggregate = node.as<WindowAggregate>();
        aggregate != nullptr && !aggregate->aggregation.deliversBuffers()) {
        return madeAt(node, aggregate->windowing, node.width() - (aggregate->deliversTime ? 3 : 2));
    }
    if (node.kind() == NodeKind::SetOperation) {
        return ofUnion(node);
    }
    if (node.kind() == NodeKind::Join && node.right()->kind() == NodeKind::Snapshot) {
        return passedFrom(node, 0);
    }
    if (node.kind() == NodeKind::Join || node.kind() == NodeKind::WindowJoin) {
        return std::holds_alternative<JoinedWindows>(windowsJoinedBy(node)) ? ofWindowJoin(node) : std::nullopt;
    }
    return keepsWindows(node) ? passedFrom(node, 0) : std::nullopt;
}

std::variant<Windowing, Message> windowingBy(const Node& input, const std::vector<int>& keys) {
    const std::optional<WindowColumns> columns = windowColumnsOf(input);
    if (!columns) {
        const Node* end = whereWindowsEnd(input);
        return end != nullptr
                   ? say("after %1, the columns of the window table function are ordinary timestamps", titleOf(*end))
                   : say("its input comes from no window table function");
    }
    const std::optional<int> start = firstAmong(columns->starts, keys);
    const std::optional<int> end = firstAmong(columns->ends, keys);
    if (!start || !end) {
        return say("its keys lack %1, and must have both %2 and %3 just as the window table function gives them",
                   start ? "window_end" : "window_start", "window_start", "window_end");
    }
    Windowing windowing = columns->windowing;
    windowing.start = *start;
    windowing.end = *end;
    return windowing;
}

std::vector<int> keysWithinWindow(const Node& input, std::vector<int> keys) {
    if (const std::optional<WindowColumns> columns = windowColumnsOf(input)) {
        std::erase_if(keys, [&](int key) { return columns->includes(key); });
    }
    return keys;
}

std::variant<Windowing, Message> windowingOfGroups(const Node& input, const std::vector<int>& keys) {
    std::variant<Windowing, Message> outcome = windowingBy(input, keys);
    const auto* windowing = std::get_if<Windowing>(&outcome);
    if (windowing == nullptr || windowing->window.kind != TimeWindow::Kind::Session) {
        return outcome;
    }
    if (!readsSessionsDirectly(input)) {
        return say("sessions can be aggregated only right where they are assigned");
    }
    const Node* function = &input;
    while (function->kind() != NodeKind::WindowTableFunction) {
        function = function->input().get();
    }
    const std::vector<int> others = keysWithinWindow(input, keys);
    if (others.size() != function->to<WindowTableFunction>().windowing.partition.size() ||
        !std::ranges::is_permutation(others, windowing->partition)) {
        return say("its other keys, %1, are not just those in the PARTITION BY of the sessions",
                   keyText(input.fields(), others));
    }
    return outcome;
}

std::variant<JoinedWindows, Message> windowsJoinedBy(const Node& join) {
    const std::optional<WindowColumns> left = windowColumnsOf(*join.left());
    const std::optional<WindowColumns> right = left ? windowColumnsOf(*join.right()) : std::nullopt;
    if (!right) {
        return say("both inputs must come from window table functions");
    }
    if (!hasSameWindows(left->windowing, right->windowing)) {
        return say("its inputs have different windows");
    }
    const std::vector<KeyPair> pairs = splitJoinCondition(joinOf(join)->condition, join.left()->width()).pairs;
    const auto pairOf = [&](std::vector<int> WindowColumns::* columns) {
        return std::ranges::find_if(pairs, [&](const KeyPair& pair) {
            return std::ranges::count((*left).*columns, pair.left) > 0 &&
                   std::ranges::count((*right).*columns, pair.right) > 0;
        });
    };
    const auto starts = pairOf(&WindowColumns::starts);
    const auto ends = pairOf(&WindowColumns::ends);
    if (starts == pairs.end() || ends == pairs.end()) {
        return say("its condition does not equate the two inputs' %1",
                   starts == pairs.end() ? "window_start" : "window_end");
    }
    JoinedWindows windows{left->windowing, right->windowing};
    std::tie(windows.left.start, windows.left.end) = std::pair(starts->left, ends->left);
    std::tie(windows.right.start, windows.right.end) = std::pair(starts->right, ends->right);
    return windows;
}

}  // namespace planstep
