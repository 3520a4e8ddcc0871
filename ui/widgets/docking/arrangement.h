#pragma once

#include <QStringList>
#include <cstdint>
#include <optional>
#include <vector>

namespace planstep::ui {

/// Where the panels stand, by their names: columns of stacks of tabs. It holds only what a user can choose.
struct Arrangement {
    struct Stack {
        QStringList panels;
        /// Of the column's height, against the other stacks that are open. With none, it fits what it holds.
        double share = 0;
        /// Whether it keeps its room while it is empty.
        bool staysOpen = false;
        bool isFolded = false;

        bool operator==(const Stack&) const = default;
    };
    struct Column {
        double share = 0;
        std::vector<Stack> stacks;

        bool operator==(const Column&) const = default;
    };
    struct Place {
        int column = 0;
        int stack = 0;

        bool operator==(const Place&) const = default;
    };
    enum class Side : std::uint8_t { Among, Above, Below, Left, Right };

    std::vector<Column> columns;
    /// They keep their places, for when they are opened again.
    QStringList closed;

    Stack& at(Place place) { return columns[place.column].stacks[place.stack]; }
    const Stack& at(Place place) const { return columns[place.column].stacks[place.stack]; }
    /// Throws `std::logic_error` if it has no such panel.
    Place placeOf(const QString& panel) const;
    /// Sorted.
    QStringList panels() const;

    /// Makes `panel` a tab of the stack at `target`, a stack next to that, or a column next to that stack's.
    void move(const QString& panel, Place target, Side side);

    QString toText() const;
    /// Nothing unless it arranges the panels of `standard`. One that it lacks joins its neighbour from there.
    static std::optional<Arrangement> fromText(const QString& text, const Arrangement& standard);

    bool operator==(const Arrangement&) const = default;
};

}  // namespace planstep::ui
