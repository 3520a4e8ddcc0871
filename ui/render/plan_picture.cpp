#include "ui/render/plan_picture.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/plan/notation/expr_text.h"
#include "core/plan/streams/operator_state.h"
#include "core/plan/streams/stream_wording.h"
#include "core/types/error.h"
#include "ui/render/plain/plain_text.h"
#include "ui/render/text.h"
#include "ui/render/theme.h"
#include "ui/render/tree_layout.h"

namespace planstep::ui {
namespace {

using Kind = CardEntry::Kind;

constexpr qreal minTextWidth = 110;
constexpr qreal noteGap = 14;

/// What a card has room for.
struct Limits {
    qreal textWidth = 0;
    int linesInEntry = 0;
    std::size_t changedConjuncts = 0;
    /// With those that changed.
    std::size_t conjuncts = 0;
    std::size_t details = 0;
};

constexpr Limits limitsOf(Extent extent) {
    switch (extent) {
        case Extent::Abridged:
            return {.textWidth = 250, .linesInEntry = 2, .changedConjuncts = 3, .conjuncts = 2, .details = 1};
        case Extent::Title: return {.textWidth = 235, .linesInEntry = 2};
        case Extent::Full: break;
    }
    return {.textWidth = 330, .linesInEntry = 4, .changedConjuncts = 10, .conjuncts = 10, .details = 6};
}

QString roleNoteOf(const PlacedNode& placed) {
    switch (placed.role) {
        case NodeRole::Matched: return Text::tr("matched, #%1").arg(placed.id);
        case NodeRole::Replaced: return Text::tr("replaced, #%1").arg(placed.id);
        case NodeRole::New: return Text::tr("new, #%1").arg(placed.id);
        case NodeRole::Lifted: return Text::tr("moved up, #%1").arg(placed.id);
        case NodeRole::Differs: return Text::tr("differs");
        case NodeRole::Untouched: break;
    }
    return {};
}

QString estimateNoteOf(const trace::Node& node) {
    if (!node.rows) {
        return {};
    }
    const double rows = node.rows->value;
    const QString count = qs(typesetRoughly(rows));
    if (!node.inputs.empty()) {
        return rows == 1 ? Text::tr("≈ 1 row") : Text::tr("≈ %1 rows").arg(count);
    }
    return count + u' ' + provenanceWord(node.rows->provenance);
}

qreal edgeWidthFor(double rows) {
    constexpr qreal thinnest = 1.2;
    constexpr qreal thickest = 6;
    constexpr qreal perPowerOfTen = 0.45;
    return rows > 1 ? std::min(thickest, thinnest + (perPowerOfTen * std::log10(rows))) : thinnest;
}

/// Wraps and measures text in one font. Shaping is most of what a picture costs, and its cards repeat their words.
class Typesetter {
public:
    struct Block {
        QStringList lines;
        qreal width = 0;
    };

    explicit Typesetter(const QFont& font) : metrics_(font) {
        const qreal advance = metrics_.horizontalAdvance(u'W');
        pitch_ = metrics_.horizontalAdvance(u'i') == advance ? advance : 0;
    }

    qreal widthOf(const QString& text) {
        if (pitch_ > 0 && std::ranges::all_of(text, [](QChar each) { return each >= u' ' && each <= u'~'; })) {
            return pitch_ * static_cast<qreal>(text.size());
        }
        const auto known = widths_.constFind(text);
        return known != widths_.cend() ? *known : *widths_.insert(text, metrics_.horizontalAdvance(text));
    }

    /// Further lines are indented, so that they are not taken for entries of their own.
    Block set(const QString& text, qreal room, int maxLines) {
        const auto isVisible = [](QChar each) { return visibleCharacter(each.unicode()) == each.unicode(); };
        const bool isPlainLine = static_cast<qreal>(text.size()) < room && std::ranges::all_of(text, isVisible);
        Block block{isPlainLine && widthOf(text) <= room ? QStringList{text} : wrapped(text, metrics_, room, maxLines)};
        for (qsizetype i = 0; i < block.lines.size(); ++i) {
            block.lines[i].prepend(i == 0 ? "" : "  ");
            block.width = std::max(block.width, widthOf(block.lines[i]));
        }
        return block;
    }

private:
    QFontMetricsF metrics_;
    /// The width of every ASCII character, or 0 if they differ.
    qreal pitch_ = 0;
    QHash<QString, qreal> widths_;
};

/// Fills one card with wrapped text, and sizes it.
class CardWriter {
public:
    CardWriter(const trace::Trace& trace, const PictureOptions& options) : trace_(trace), options_(options) {
        if (options.profile != nullptr) {
            for (const auto& [path, counters] : *options.profile) {
                longestTime_ = std::max(longestTime_, counters.milliseconds);
            }
        }
    }

    Card write(PlacedNode placed) {
        const trace::Node& node = trace_.nodes[placed.id];
        limits_ = limitsOf(placed.extent);
        const qreal edgeWidth = edgeWidthFor(node.rows && !placed.startsSubquery ? node.rows->value : 0);
        card_ = {.node = std::move(placed), .edgeWidth = edgeWidth};
        card_.label = qs(node.table.empty() ? node.title : node.title.substr(node.title.find(' ') + 1));
        card_.edgeLabel = card_.node.stub && card_.node.stub->isAbove ? QString() : qs(node.changelog);
        width_ = minTextWidth;
        if (card_.node.extent == Extent::Title) {
            writeFolded(node);
        } else {
            writeTitle(qs(node.title), estimateNoteOf(node));
            writeConjuncts(node.conjuncts);
            writeDetails(node);
            writeStreamFacts(*trace_.nodes.plan(card_.node.id));
            writeCounters(node);
        }

        qsizetype lines = card_.title.size();
        for (const CardEntry& entry : card_.entries) {
            lines += entry.lines.size();
        }
        card_.box.setSize({std::ceil(width_) + (2 * Card::padding),
                           (static_cast<qreal>(lines) * Card::lineHeight) + (2 * Card::verticalPadding)});
        return std::move(card_);
    }

private:
    QStringList fit(const QString& text, Typesetter& font, qreal taken) {
        Typesetter::Block block = font.set(text, limits_.textWidth - taken, limits_.linesInEntry);
        card_.canOpen = card_.canOpen ||
                        (card_.node.extent != Extent::Full && block.lines.value(block.lines.size() - 1).endsWith(u'…'));
        width_ = std::max(width_, block.width + taken);
        return std::move(block.lines);
    }

    void add(Kind kind, const QString& text) {
        CardEntry entry{.kind = kind};
        entry.lines =
            entry.isMeasurement() ? fit(text, note_, 0) : fit(text, code_, kind == Kind::Detail ? 0 : card_.signWidth);
        card_.entries.push_back(std::move(entry));
    }

    void addRemainder(std::size_t count) {
        if (count > 0) {
            card_.canOpen = card_.node.extent != Extent::Full;
            add(Kind::Detail, Text::tr("… and %1 more").arg(count));
        }
    }

    QString textOf(const std::string& text) const {
        return qs(options_.shortNames != nullptr ? options_.shortNames->shorten(text) : text);
    }

    void noteShortName(const std::string& label) {
        if (options_.shortNames != nullptr) {
            card_.namesByOrigin.insert(qs(label), textOf(label));
        }
    }

    void writeTitle(const QString& title, const QString& note) {
        card_.badge = roleNoteOf(card_.node);
        card_.note = note;
        width_ = std::max(width_, note_.widthOf(card_.badge));
        card_.title = fit(title, strong_, note_.widthOf(card_.note) + noteGap);
    }

    /// The estimate goes under the title, since several such cards stand side by side.
    void writeFolded(const trace::Node& node) {
        card_.canOpen = true;
        const Stub stub = card_.node.stub.value_or(Stub{.nearest = card_.node.id});
        const QString title = "▸ " + qs(trace_.nodes[stub.nearest].title);
        if (stub.isAbove || !card_.node.stub) {
            writeTitle(title, stub.operators > 1 ? Text::tr("and %1 more").arg(stub.operators - 1) : QString());
            return;
        }
        writeTitle(title, {});
        QStringList parts{estimateNoteOf(node)};
        if (stub.operators > 1 && !stub.tables.empty()) {
            parts += stub.tables.size() == 1 ? qs(stub.tables.front()) : Text::tr("%1 tables").arg(stub.tables.size());
        }
        parts.removeAll(QString());
        if (!parts.isEmpty()) {
            add(Kind::Summary, parts.join(", "));
        }
    }

    /// Where not all fit, those that changed come before the others.
    void writeConjuncts(const trace::Expressions& conjuncts) {
        const std::vector<bool>& changes = card_.node.changedConjuncts;
        const auto changedCount = static_cast<std::size_t>(std::ranges::count(changes, true));
        card_.signWidth = changedCount > 0 ? code_.widthOf("+ ") : 0;
        std::size_t roomForChanged = std::min(changedCount, limits_.changedConjuncts);
        std::size_t roomForOthers = limits_.conjuncts - std::min(limits_.conjuncts, roomForChanged);
        for (std::size_t i = 0; i < conjuncts.size(); ++i) {
            const bool changed = changedCount > 0 && changes[i];
            std::size_t& room = changed ? roomForChanged : roomForOthers;
            if (room > 0) {
                --room;
                add(changed ? options_.changedAs : Kind::Conjunct, textOf(conjuncts[i].readable));
                for (const trace::ColumnRef& column : conjuncts[i].columns) {
                    noteShortName(column.label);
                }
                card_.entries.back().conjunct = static_cast<int>(i);
            }
        }
        leftOut_ = conjuncts.size() - card_.entries.size();
    }

    void writeDetails(const trace::Node& node) {
        if (card_.node.extent == Extent::Full) {
            addRemainder(std::exchange(leftOut_, 0));
        }
        // To say that one is left out takes its line.
        const std::size_t fitting = node.details.size() <= limits_.details + 1 ? node.details.size() : limits_.details;
        const std::size_t shown = leftOut_ > 0 ? 0 : fitting;
        for (std::size_t i = 0; i < shown; ++i) {
            add(Kind::Detail, textOf(node.details[i]));
        }
        addRemainder(leftOut_ + node.details.size() - shown);
        if (!node.table.empty() && node.inputs.empty() && node.rows && node.rows->provenance == Provenance::Default) {
            add(Kind::Summary, Text::tr("planned without statistics"));
        }
        if (card_.node.hiddenInputs > 0) {
            add(Kind::Warning, Text::tr("inputs not drawn: %1").arg(card_.node.hiddenInputs));
        }
        for (const Field& column : trace_.nodes.plan(card_.node.id)->fields()) {
            if (node.inputs.empty()) {
                card_.namesByOrigin.insert(qs(displayName(column)), qs(column.name));
            } else if (shown > 0) {
                noteShortName(displayName(column));
            }
        }
    }

    void writeStreamFacts(const Node& node) {
        if (!trace_.streaming) {
            return;
        }
        QStringList facts;
        for (const Message& fact : keysAndTimesOf(node)) {
            facts += messageText(fact);
        }
        if (!facts.isEmpty()) {
            add(Kind::Summary, facts.join("; "));
        }
        if (const std::optional<OperatorState> state = node.streams() ? stateOf(node, stateTtl_) : std::nullopt;
            state && state->growsForEver) {
            add(Kind::Warning, "▲ " + Text::tr("its state grows for ever"));
        }
    }

    void writeCounters(const trace::Node& node) {
        if (options_.profile == nullptr || !card_.node.path) {
            return;
        }
        const auto found = options_.profile->find(*card_.node.path);
        if (found == options_.profile->end()) {
            return;
        }
        const NodeCounters& counters = found->second;
        card_.edgeWidth = edgeWidthFor(static_cast<double>(counters.rows));
        card_.heat = longestTime_ > 0 ? counters.milliseconds / longestTime_ : 0;
        QStringList parts{Text::tr("%1 in %2").arg(rowsText(counters.rows), durationText(counters.milliseconds)) +
                          lateRowsText(counters.lateRows)};
        const auto addBytes = [&](const QString& pattern, std::uint64_t bytes) {
            if (bytes > 0) {
                parts += pattern.arg(qs(formatBytes(static_cast<double>(bytes))));
            }
        };
        addBytes(Text::tr("%1 memory"), counters.peakMemoryBytes);
        addBytes(Text::tr("%1 spilled"), counters.spilledBytes);
        addBytes(Text::tr("%1 exchanged"), counters.exchangedBytes);
        if (counters.isFilteredEarly) {
            parts += Text::tr("filtered early");
        }
        add(Kind::Counter, parts.join(", "));
        if (const QString warning = node.rows ? misestimateText(node.rows->value, counters) : QString();
            !warning.isEmpty()) {
            add(Kind::Warning, "▲ " + warning);
        }
    }

    const trace::Trace& trace_;
    const PictureOptions& options_;
    Typesetter strong_{fonts::drawn::strong()};
    Typesetter note_{fonts::drawn::note()};
    Typesetter code_{fonts::drawn::code()};
    std::int64_t stateTtl_ = trace_.streaming ? trace_.basis.options().stateTtl : 0;
    double longestTime_ = 0;
    Card card_;
    Limits limits_;
    qreal width_ = 0;
    /// The card's conjuncts that no line accounts for yet.
    std::size_t leftOut_ = 0;
};

/// It bends only in the gap between two levels, where no card stands.
QPainterPath edgeBetween(const QRectF& parent, const QRectF& child) {
    const qreal reach = parent.width() / 4;
    const qreal startX =
        parent.center().x() + std::clamp((child.center().x() - parent.center().x()) / 2, -reach, reach);
    const qreal middleY = child.top() - (treeLevelGap / 2);
    QPainterPath edge({startX, parent.bottom()});
    edge.lineTo(startX, child.top() - treeLevelGap);
    edge.cubicTo(startX, middleY + 4, child.center().x(), middleY - 4, child.center().x(), child.top());
    return edge;
}

}  // namespace

std::optional<int> Card::conjunctAt(QPointF point) const {
    auto line = static_cast<qsizetype>((point.y() - box.top() - verticalPadding) / lineHeight) - title.size();
    for (const CardEntry& entry : entries) {
        if (line >= 0 && line < entry.lines.size()) {
            return entry.conjunct;
        }
        line -= entry.lines.size();
    }
    return std::nullopt;
}

bool PlanPicture::hasStubs() const {
    return std::ranges::any_of(cards, [](const Card& card) { return card.node.stub.has_value(); });
}

int PlanPicture::cardAt(QPointF point) const {
    const auto found = std::ranges::find_if(cards, [&](const Card& card) { return card.box.contains(point); });
    return found == cards.end() ? -1 : static_cast<int>(found - cards.begin());
}

PlanPicture drawUpPlan(const trace::Trace& trace, PlacedNodes nodes, const PictureOptions& options,
                       const JobToken& stop) {
    PlanPicture picture;
    std::vector<TreeBox> boxes;
    CardWriter writer(trace, options);
    for (PlacedNode& node : nodes) {
        throwIfStopped(stop);
        const Card& card = picture.cards.emplace_back(writer.write(std::move(node)));
        boxes.push_back({card.box.size(), card.node.parent});
    }
    std::vector<QRectF> places = layOutTree(boxes, stop);
    const qreal middle = std::round(places.front().center().x());
    for (QRectF& place : places) {
        place.translate(-middle, 0);
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        Card& card = picture.cards[i];
        card.box = places[i];
        picture.bounds |= card.box.adjusted(0, card.edgeLabel.isEmpty() ? 0 : -Card::lineHeight, 0, 0);
        if (card.node.parent >= 0) {
            card.edge = edgeBetween(places[card.node.parent], card.box);
        }
    }
    return picture;
}

QString noteOf(const PlacedNode& placed, const trace::Node& node) {
    return placed.role == NodeRole::Untouched ? estimateNoteOf(node) : roleNoteOf(placed);
}

QString misestimateText(double estimatedRows, const NodeCounters& counters) {
    const auto actual = static_cast<double>(counters.rows);
    const double factor = misestimateFactor(estimatedRows, actual);
    if (factor < largeMisestimate || counters.isFilteredEarly) {
        return {};
    }
    return (estimatedRows > actual ? Text::tr("estimate %1 times too high") : Text::tr("estimate %1 times too low"))
        .arg(quantityText(std::round(factor)));
}

}  // namespace planstep::ui
