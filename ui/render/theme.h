#pragma once

#include <QColor>
#include <QFont>

namespace planstep::ui {

/// The colours of everything that planstep draws. No size depends on them, so a layout serves every theme.
struct Theme {
    QColor window;
    QColor surface;
    QColor border;
    QColor text;
    QColor muted;
    /// For lines and what is disabled; too weak for text that must be read.
    QColor faint;
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor matched;
    QColor added;
    QColor addedFill;
    QColor removed;
    QColor removedFill;
    /// Columns and expressions.
    QColor value;
    QColor valueFill;
    /// Behind marked SQL and marked columns.
    QColor mark;
    QColor weakMark;

    static const Theme& light();
    static const Theme& dark();
};

namespace fonts {
QFont text();
QFont strong();
QFont list();
QFont strongList();
QFont note();
QFont code();
QFont strongCode();
QFont editor();
}  // namespace fonts

}  // namespace planstep::ui
