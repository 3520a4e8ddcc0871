#pragma once

#include <QPainter>
#include <QPainterPath>
#include <QStringList>
#include <vector>

#include "ui/render/plain/equivalence_groups.h"
#include "ui/render/theme.h"

namespace planstep::ui {

/// `Group 1: 4 equal columns, rewritten`.
QString captionOf(const EquivalenceGroup& group, std::size_t number);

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
