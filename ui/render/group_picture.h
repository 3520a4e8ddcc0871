#pragma once

#include <QPainter>
#include <QPainterPath>
#include <QStringList>
#include <cstdint>
#include <vector>

#include "core/trace/trace.h"
#include "ui/render/theme.h"

namespace planstep::ui {

/// Columns that must be equal, and what a step did to the equalities among them.
struct EquivalenceGroup {
    struct Equality {
        enum class Fate : std::uint8_t { Kept, Added, Dropped };

        /// Positions in `columns`.
        int first = 0;
        int second = 0;
        Fate fate = Fate::Kept;
    };

    trace::ColumnList columns;
    std::vector<Equality> equalities;
    /// False while the rule has yet to write its new equalities.
    bool isSettled = false;
};

/// The groups among a step's variables, as far as it has come by the end of `stage`.
std::vector<EquivalenceGroup> groupsOf(const trace::Trace& trace, const trace::Step& step, int stage);

/// Groups laid out one above the other, each with the left input's columns facing the right's.
struct GroupPicture {
    struct Pill {
        QString label;
        QStringList lines;
        bool isFirstOfSide = false;
        QRectF box;
    };
    struct Link {
        QPainterPath path;
        EquivalenceGroup::Equality::Fate fate = EquivalenceGroup::Equality::Fate::Kept;
    };
    struct Frame {
        QString caption;
        QRectF box;
        std::vector<Pill> pills;
        std::vector<Link> links;
    };

    std::vector<Frame> frames;
    QRectF legend;
    QSizeF size;

    /// The label of the column there, or else those of the group there.
    QStringList columnsAt(QPointF point) const;
};

GroupPicture drawUpGroups(const std::vector<EquivalenceGroup>& groups, qreal width);
void paintGroups(QPainter& painter, const GroupPicture& picture, const Theme& theme, const QStringList& marked = {});

}  // namespace planstep::ui
