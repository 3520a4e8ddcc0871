#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QUrl>

namespace planstep::testing {

/// Headless Chromium, driven through the DevTools protocol on a pipe. What goes wrong throws `std::runtime_error`.
class Browser {
public:
    /// Empty if there is none on the PATH.
    static QString program();

    Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    /// Loads it afresh, and waits until it has.
    void open(const QUrl& url);
    /// As from the keyboard: `ArrowRight`, `End`, `p`.
    void press(const QString& key);
    /// With the mouse, in the middle of the first element that matches.
    void click(const QString& selector);
    /// A promise is awaited.
    QJsonValue evaluate(const QString& script);
    /// The text of each element that matches.
    QStringList texts(const QString& selector);
    QString text(const QString& selector) { return texts(selector).join(u'\n'); }
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});

    /// Since the last call: exceptions, errors such as a breach of the page's policy, and requests for other files.
    QStringList takeComplaints() { return std::exchange(complaints_, {}); }

private:
    /// The next answer or event.
    QJsonObject receive();

    QTemporaryDir profile_;
    QProcess process_;
    QByteArray received_;
    QString session_;
    int lastId_ = 0;
    int loads_ = 0;
    QStringList complaints_;
};

}  // namespace planstep::testing
