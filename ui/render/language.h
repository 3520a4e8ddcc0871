#pragma once

#include <QCoreApplication>
#include <QString>

namespace planstep::ui {

/// The language that the window speaks: `en` or `zh_CN`.
inline QString languageCode() {
    return QCoreApplication::translate("Language", "en", "the code of this translation's language");
}

}  // namespace planstep::ui
