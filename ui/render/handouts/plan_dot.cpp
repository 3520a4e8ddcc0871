#include "ui/render/handouts/plan_dot.h"

#include <fmt/format.h>

#include "ui/render/plain/plain_text.h"
#include "ui/render/plan_painter.h"
#include "ui/render/text.h"

namespace planstep::ui {
namespace {

using Kind = CardEntry::Kind;

std::string nameOf(const QColor& colour) { return colour.name().toStdString(); }

/// For an HTML-like label. Graphviz reads `\N` and its like even there, and takes a font with no text for an error.
std::string labelText(QString text) {
    return text.isEmpty() ? " " : escapedMarkup(text.replace(u'\\', "\\\\").toStdString());
}

std::string linesText(const QStringList& lines, const QString& firstPrefix = {}) {
    std::string text;
    for (const QString& line : lines) {
        text += labelText((text.empty() ? firstPrefix : QString(firstPrefix.size(), u' ')) + line);
        text += R"(<br align="left"/>)";
    }
    return text.empty() ? " " : text;
}

std::string rowOf(const Card& card, const CardEntry& entry, const Theme& theme) {
    QString sign = entry.kind == Kind::Conjunct && card.signWidth > 0 ? "  " : "";
    std::string fill;
    if (entry.kind == Kind::Added || entry.kind == Kind::Removed) {
        const bool isAdded = entry.kind == Kind::Added;
        sign = isAdded ? "+ " : "− ";
        fill = fmt::format(R"( bgcolor="{}")", nameOf(isAdded ? theme.addedFill : theme.removedFill));
    }
    return fmt::format(R"(<tr><td colspan="2" align="left"{}><font face="{}" color="{}">{}</font></td></tr>)", fill,
                       entry.isMeasurement() ? "Helvetica" : "monospace", nameOf(colourOf(entry.kind, theme)),
                       linesText(entry.lines, sign));
}

std::string attributesOf(const Card& card, const Theme& theme) {
    const std::string colour = nameOf(colourOf(card.node.role, theme));
    std::string rows =
        fmt::format(R"(<tr><td align="left"><b>{}</b></td><td align="right"><font color="{}">{}</font></td></tr>)",
                    linesText(card.title), colour, labelText("   " + (card.badge + "  " + card.note).trimmed()));
    for (const CardEntry& entry : card.entries) {
        rows += fmt::format("\n      {}", rowOf(card, entry, theme));
    }
    return fmt::format("{}label=<<table border=\"0\" cellspacing=\"1\" cellpadding=\"1\">\n      {}</table>>",
                       card.node.role == NodeRole::Untouched ? "" : fmt::format("color=\"{}\", penwidth=2, ", colour),
                       rows);
}

std::string statementsOf(const PlanPicture& picture, char prefix, const Theme& theme) {
    std::string text;
    for (std::size_t i = 0; i < picture.cards.size(); ++i) {
        const Card& card = picture.cards[i];
        text += fmt::format("    {}{} [{}];\n", prefix, i, attributesOf(card, theme));
        if (card.node.parent >= 0) {
            text += fmt::format("    {0}{1} -> {0}{2}{3};\n", prefix, card.node.parent, i,
                                card.node.startsSubquery
                                    ? fmt::format(" [style=dashed, label=< {}>]", labelText(Text::tr("subquery")))
                                : card.edgeLabel.isEmpty() ? ""
                                                           : fmt::format(" [label=< {}>]", labelText(card.edgeLabel)));
        }
    }
    return text;
}

}  // namespace

std::string dotOf(const PlanFigure& figure, const Theme& theme) {
    std::string dot = fmt::format(R"(digraph plan {{
  graph [ordering=out, ranksep=0.35, pad=0.2, bgcolor="{0}", color="{1}", fontname=Helvetica, fontsize=11, fontcolor="{2}", labeljust=l];
  node [shape=box, style=rounded, margin="0.08,0.04", color="{3}", fontname=Helvetica, fontsize=11, fontcolor="{4}"];
  edge [dir=back, arrowsize=0.6, color="{3}", fontname=Helvetica, fontsize=10, fontcolor="{2}"];
)",
                                  nameOf(theme.surface), nameOf(theme.border), nameOf(theme.muted), nameOf(theme.faint),
                                  nameOf(theme.text));
    char prefix = 'a';
    for (const PlanFigure::Side& side : figure.sides) {
        const std::string statements = statementsOf(*side.picture, prefix, theme);
        dot += side.heading.isEmpty() ? statements
                                      : fmt::format("  subgraph cluster_{} {{\n    label=<{}>;\n{}  }}\n", prefix,
                                                    labelText(side.heading), statements);
        ++prefix;
    }
    if (!figure.caption.isEmpty()) {
        // Last, or each cluster would take it on.
        constexpr qreal width = 700;
        dot += fmt::format("  label=<{}>;\n",
                           linesText(wrapped(figure.caption, QFontMetricsF(fonts::drawn::text()), width, 6)));
    }
    return dot + "}\n";
}

}  // namespace planstep::ui
