#include "ui/render/plan_painter.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "ui/render/text.h"

namespace planstep::ui {
namespace {

using Kind = CardEntry::Kind;

constexpr qreal cornerRadius = 7;
/// Below this zoom, a card's text gives way to its label.
constexpr qreal smallestZoomWithText = 0.5;
constexpr int leftAligned = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip;

bool continuesName(const QString& line, qsizetype at) {
    return at >= 0 && at < line.size() && (line[at].isLetterOrNumber() || line[at] == u'_' || line[at] == u'.');
}

QColor blend(const QColor& from, const QColor& to, qreal share) {
    const auto mix = [share](int a, int b) { return qRound(std::lerp(a, b, share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

class CardPainter {
public:
    CardPainter(QPainter& painter, const Theme& theme, const QStringList& columns)
        : painter_(painter), theme_(theme), columns_(columns) {}

    void paintEdge(const Card& card) {
        painter_.strokePath(card.edge, QPen(theme_.faint, visible(card.edgeWidth),
                                            card.node.startsSubquery ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
        if (card.node.startsSubquery) {
            painter_.setFont(note_);
            painter_.setPen(theme_.muted);
            painter_.drawText(QPointF(card.box.center().x() + 8, card.box.top() - 4), Text::tr("subquery"));
        }
    }

    void paintFrame(const Card& card, bool isSelected, bool isFound) {
        if (isSelected) {
            painter_.setPen(QPen(theme_.accent, visible(2)));
            painter_.setBrush(theme_.selection);
            painter_.drawRoundedRect(card.box.adjusted(-4, -4, 4, 4), cornerRadius + 3, cornerRadius + 3);
        }
        const NodeRole role = card.node.role;
        painter_.setPen(role == NodeRole::Untouched
                            ? QPen(theme_.faint, visible(1), card.node.stub ? Qt::DashLine : Qt::SolidLine)
                            : QPen(colourOf(role, theme_), visible(2)));
        painter_.setBrush(card.node.stub ? theme_.window : blend(theme_.surface, theme_.weakMark, card.heat));
        if (isFound) {
            painter_.setBrush(theme_.mark);
        }
        painter_.drawRoundedRect(card.box, cornerRadius, cornerRadius);
    }

    void paintText(const Card& card, std::optional<int> selectedConjunct) {
        line_ = card.box.adjusted(Card::padding, Card::verticalPadding, -Card::padding, 0);
        line_.setHeight(Card::lineHeight);
        painter_.setFont(note_);
        painter_.setPen(theme_.muted);
        painter_.drawText(line_, Qt::AlignRight | Qt::AlignVCenter, card.note);
        paintEdgeLabel(card);
        paintBadge(card);
        painter_.setFont(strong_);
        painter_.setPen(card.node.extent == Extent::Title ? theme_.muted : theme_.text);
        for (const QString& text : card.title) {
            paintLine(text, 0);
        }
        for (const CardEntry& entry : card.entries) {
            paintEntry(card, entry, entry.conjunct && entry.conjunct == selectedConjunct);
        }
    }

private:
    /// A line's width, such that it does not fade away when zoomed far out.
    qreal visible(qreal width) const { return width * std::max(1.0, 0.7 / painter_.worldTransform().m11()); }

    /// At the right, where the badge leaves room. Anything but inserts stands out.
    void paintEdgeLabel(const Card& card) {
        const qreal badgeEnd = card.box.left() + Card::padding + painter_.fontMetrics().horizontalAdvance(card.badge);
        painter_.setPen(card.edgeLabel == u"I" ? theme_.muted : theme_.value);
        painter_.drawText(QPointF(std::max(card.box.center().x(), badgeEnd) + 8, card.box.top() - 4), card.edgeLabel);
    }

    void paintBadge(const Card& card) {
        if (card.badge.isEmpty()) {
            return;
        }
        const qreal width = painter_.fontMetrics().horizontalAdvance(card.badge) + 8;
        const QRectF area(card.box.left() + Card::padding - 4, card.box.top() - 7, width, 14);
        fill(area, colourOf(card.node.role, theme_));
        painter_.setPen(theme_.surface);
        painter_.drawText(area, Qt::AlignCenter | Qt::TextDontClip, card.badge);
    }

    void paintLine(const QString& text, qreal indent) {
        painter_.drawText(line_.adjusted(indent, 0, 0, 0), leftAligned, text);
        line_.translate(0, Card::lineHeight);
    }

    void fill(const QRectF& area, const QColor& colour) {
        QPainterPath shape;
        shape.addRoundedRect(area, 3, 3);
        painter_.fillPath(shape, colour);
    }

    void paintEntry(const Card& card, const CardEntry& entry, bool isSelected) {
        painter_.setFont(entry.isMeasurement() ? note_ : code_);
        painter_.setPen(colourOf(entry.kind, theme_));
        const qreal extraHeight = static_cast<qreal>(entry.lines.size() - 1) * Card::lineHeight;
        const QRectF band = line_.adjusted(-4, 0.5, 4, extraHeight - 0.5);
        if (entry.kind == Kind::Added || entry.kind == Kind::Removed) {
            fill(band, entry.kind == Kind::Added ? theme_.addedFill : theme_.removedFill);
            painter_.drawText(line_, leftAligned, entry.kind == Kind::Added ? "+" : "−");
        } else if (entry.kind == Kind::Warning) {
            fill(band, theme_.removedFill);
        }
        if (isSelected) {
            QPainterPath outline;
            outline.addRoundedRect(band, 3, 3);
            painter_.strokePath(outline, QPen(theme_.accent, 1.5));
        }
        const qreal indent = entry.kind == Kind::Detail || entry.isMeasurement() ? 0 : card.signWidth;
        for (const QString& text : entry.lines) {
            if (!entry.isMeasurement()) {
                paintMentions(card, text, indent);
            }
            paintLine(text, indent);
        }
    }

    void paintMentions(const Card& card, const QString& text, qreal indent) {
        for (const auto& [start, length] : mentionsOf(columns_, card, text)) {
            const qreal left = line_.left() + indent + codeMetrics_.horizontalAdvance(text.left(start));
            const QRectF area(left - 1, line_.top() + 1, codeMetrics_.horizontalAdvance(text.mid(start, length)) + 2,
                              Card::lineHeight - 2);
            fill(area, theme_.mark);
            painter_.fillRect(QRectF(area.left(), area.bottom() - 1.5, area.width(), 1.5), theme_.value);
        }
    }

    QPainter& painter_;
    const Theme& theme_;
    const QStringList& columns_;
    QFont strong_ = fonts::drawn::strong();
    QFont note_ = fonts::drawn::note();
    QFont code_ = fonts::drawn::code();
    QFontMetricsF codeMetrics_{code_};
    QRectF line_;
};

/// As on a map: at a size that can be read, and where two would overlap, only the one that matters more.
void paintLabels(QPainter& painter, const PlanPicture& picture, const Theme& theme, const QRectF& area,
                 const PlanHighlights& highlights) {
    std::vector<bool> hasInputs(picture.cards.size());
    std::vector<int> order;
    for (int i = 0; i < std::ssize(picture.cards); ++i) {
        hasInputs[std::max(0, picture.cards[i].node.parent)] = true;
        order.push_back(i);
    }
    const auto isFound = [&](int i) { return highlights.found.contains(picture.cards[i].node.id); };
    std::ranges::stable_sort(order, {}, [&](int i) {
        return std::tuple(i != highlights.selectedCard, !isFound(i), picture.cards[i].node.role == NodeRole::Untouched,
                          static_cast<bool>(hasInputs[i]));
    });
    const QTransform toDevice = painter.worldTransform();
    const QRectF visible = toDevice.mapRect(area);
    const QRectF whole = toDevice.mapRect(picture.bounds).adjusted(-4, -4, 4, 4);
    painter.setWorldTransform({});
    painter.setFont(fonts::drawn::note());
    std::vector<QRectF> taken;
    for (const int i : order) {
        const Card& card = picture.cards[i];
        const QString label = painter.fontMetrics().elidedText(card.label, Qt::ElideRight, 150);
        QRectF place(0, 0, painter.fontMetrics().horizontalAdvance(label) + 4, 13);
        place.moveCenter(toDevice.map(card.box.center()));
        place.moveLeft(std::max(whole.left(), std::min(place.left(), whole.right() - place.width())));
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(place); })) {
            continue;
        }
        taken.push_back(place);
        if (place.intersects(visible)) {
            QColor ground = isFound(i) ? theme.mark : blend(theme.surface, theme.weakMark, card.heat);
            ground.setAlphaF(0.85F);
            painter.fillRect(place, ground);
            painter.setPen(card.node.role == NodeRole::Untouched && !hasInputs[i] ? theme.text
                                                                                  : colourOf(card.node.role, theme));
            painter.drawText(place, Qt::AlignCenter, label);
        }
    }
}

}  // namespace

QColor colourOf(NodeRole role, const Theme& theme) {
    switch (role) {
        case NodeRole::Matched:
        case NodeRole::Differs:
        case NodeRole::Replaced: return theme.matched;
        case NodeRole::New:
        case NodeRole::Lifted: return theme.added;
        case NodeRole::Untouched: break;
    }
    return theme.muted;
}

QColor colourOf(Kind kind, const Theme& theme) {
    switch (kind) {
        case Kind::Removed:
        case Kind::Warning: return theme.removed;
        case Kind::Added: return theme.added;
        case Kind::Summary:
        case Kind::Detail: return theme.muted;
        case Kind::Counter: return theme.accent;
        case Kind::Conjunct: break;
    }
    return theme.text;
}

std::vector<std::pair<qsizetype, qsizetype>> mentionsOf(const QStringList& columns, const Card& card,
                                                        const QString& line) {
    std::vector<std::pair<qsizetype, qsizetype>> mentions;
    const auto find = [&](const QString& name) {
        for (qsizetype at = name.isEmpty() ? -1 : line.indexOf(name); at >= 0; at = line.indexOf(name, at + 1)) {
            qsizetype end = at + name.size();
            if (continuesName(line, at - 1) || continuesName(line, end)) {
                continue;
            }
            if (QStringView(line).mid(end).startsWith(u" $")) {
                for (end += 2; end < line.size() && line[end].isDigit();) {
                    ++end;
                }
            }
            mentions.emplace_back(at, end - at);
        }
    };
    for (const QString& column : columns) {
        find(column);
        if (const QString bare = card.namesByOrigin.value(column); bare != column) {
            find(bare);
        }
    }
    return mentions;
}

void paintPlan(QPainter& painter, const PlanPicture& picture, const Theme& theme, const QRectF& area,
               const PlanHighlights& highlights) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF reach = area.adjusted(-80, -20, 80, 20);
    const bool withText = painter.worldTransform().m11() >= smallestZoomWithText;
    CardPainter cards(painter, theme, highlights.columns);
    for (const Card& card : picture.cards) {
        if (card.edge.controlPointRect().adjusted(-1, 0, 1, 0).intersects(reach)) {
            cards.paintEdge(card);
        }
    }
    for (int i = 0; i < std::ssize(picture.cards); ++i) {
        if (picture.cards[i].box.intersects(reach)) {
            cards.paintFrame(picture.cards[i], i == highlights.selectedCard,
                             highlights.found.contains(picture.cards[i].node.id));
            if (withText) {
                cards.paintText(picture.cards[i],
                                i == highlights.selectedCard ? highlights.selectedConjunct : std::nullopt);
            }
        }
    }
    if (!withText) {
        paintLabels(painter, picture, theme, area, highlights);
    }
    painter.restore();
}

}  // namespace planstep::ui
