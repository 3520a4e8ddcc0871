#pragma once

#include <QHash>
#include <QPainterPath>
#include <QRectF>
#include <QStringList>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/trace/run_profile.h"
#include "core/types/job_token.h"
#include "ui/render/plain/short_names.h"
#include "ui/render/plain/step_changes.h"

namespace planstep::ui {

/// One conjunct, detail or measurement of a node, already wrapped.
struct CardEntry {
    enum class Kind : std::uint8_t { Conjunct, Removed, Added, Detail, Summary, Counter, Warning };

    Kind kind = Kind::Detail;
    QStringList lines;
    /// Its position among the node's conjuncts, if it is one.
    std::optional<int> conjunct;

    bool isMeasurement() const { return kind == Kind::Summary || kind == Kind::Counter || kind == Kind::Warning; }
};

/// How a node is drawn.
struct Card {
    PlacedNode node;
    QStringList title;
    /// All that is written of it when it is too small to read: its table or its operator.
    QString label;
    /// Its estimate.
    QString note;
    /// Its role in the step, on its upper border.
    QString badge;
    std::vector<CardEntry> entries;
    /// The room before its conjuncts for `+` and `−`.
    qreal signWidth = 0;
    /// Whether it leaves out something that a click would show.
    bool canOpen = false;
    /// Of the columns that it writes without their table: `score` for `t2.score`.
    QHash<QString, QString> namesByOrigin;
    QRectF box;
    /// From its parent.
    QPainterPath edge;
    /// The kinds of change that go through it.
    QString edgeLabel;
    /// It grows with the logarithm of the rows that go through it.
    qreal edgeWidth = 0;
    /// After a run, its time as a share of the slowest node's.
    qreal heat = 0;

    std::optional<int> conjunctAt(QPointF point) const;

    static constexpr qreal padding = 10;
    static constexpr qreal verticalPadding = 6;
    static constexpr qreal lineHeight = 18;
};

/// A plan measured and laid out, ready to paint on any device in any theme.
struct PlanPicture {
    /// The root first. Its middle is at x = 0, so that the pictures of two plans line up.
    std::vector<Card> cards;
    QRectF bounds;

    bool hasStubs() const;
    /// A position in `cards`, or -1.
    int cardAt(QPointF point) const;
};
using PlanPicturePtr = std::shared_ptr<const PlanPicture>;

struct PictureOptions {
    /// What a changed conjunct is in this plan.
    CardEntry::Kind changedAs = CardEntry::Kind::Added;
    /// Of a run of this plan or of part of it.
    const RunProfile* profile = nullptr;
    /// Without them, columns keep their tables.
    const ShortNames* shortNames = nullptr;
};

/// Any thread may call it.
PlanPicture drawUpPlan(const trace::Trace& trace, PlacedNodes nodes, const PictureOptions& options = {},
                       const JobToken& stop = {});

/// Where there is room for one remark: its role in the step, or else its estimated rows.
QString noteOf(const PlacedNode& placed, const trace::Node& node);

/// `estimate 40 times too high`, or nothing when it was near enough.
QString misestimateText(double estimatedRows, const NodeCounters& counters);

}  // namespace planstep::ui
