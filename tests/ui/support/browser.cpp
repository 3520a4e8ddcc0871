#include "tests/ui/support/browser.h"

#include <unistd.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <stdexcept>

namespace planstep::testing {
namespace {

constexpr int patience = 120'000;

QByteArray jsonOf(const QJsonObject& object) { return QJsonDocument(object).toJson(QJsonDocument::Compact); }

QString elementsMatching(const QString& selector) {
    return "[...document.querySelectorAll(" + jsonOf({{"selector", selector}}) + ".selector)]";
}

}  // namespace

QString Browser::program() {
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
        if (QString path = QStandardPaths::findExecutable(name); !path.isEmpty()) {
            return path;
        }
    }
    return {};
}

Browser::Browser() {
    QStringList arguments{"--headless",
                          "--remote-debugging-pipe",
                          "--disable-gpu",
                          "--disable-quic",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--no-first-run",
                          "--user-data-dir=" + profile_.path()};
    if (geteuid() == 0) {
        // Chromium does not start as root otherwise.
        arguments += "--no-sandbox";
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) {
        environment.insert(name, profile_.path());
    }
    process_.setProcessEnvironment(environment);
    // It reads from descriptor 3 and writes to 4.
    process_.start("sh", QStringList{"-c", R"(exec "$0" "$@" 3<&0 4>&1 </dev/null >&2)", program()} + arguments);

    const QJsonValue target = call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).value("sessionId").toString();
    for (const char* domain : {"Page", "Runtime", "Log", "Network"}) {
        call(QString(domain) + ".enable");
    }
    call("Emulation.setDeviceMetricsOverride",
         {{"width", 1366}, {"height", 768}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

Browser::~Browser() {
    process_.write(jsonOf({{"id", ++lastId_}, {"method", "Browser.close"}}) + '\0');
    process_.waitForFinished();
}

QJsonObject Browser::receive() {
    while (!received_.contains('\0')) {
        if (!process_.waitForReadyRead(patience)) {
            throw std::runtime_error("Chromium does not answer: " + process_.readAllStandardError().toStdString());
        }
        received_ += process_.readAllStandardOutput();
    }
    const qsizetype end = received_.indexOf('\0');
    const QJsonObject message = QJsonDocument::fromJson(received_.left(end)).object();
    received_.remove(0, end + 1);

    const QString event = message["method"].toString();
    loads_ += event == "Page.loadEventFired" ? 1 : 0;
    if (event == "Runtime.exceptionThrown" ||
        (event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error") ||
        (event == "Network.requestWillBeSent" && message["params"]["type"] != "Document")) {
        complaints_ += jsonOf(message);
    }
    return message;
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters) {
    QJsonObject request{{"id", ++lastId_}, {"method", method}, {"params", parameters}};
    if (!session_.isEmpty()) {
        request["sessionId"] = session_;
    }
    process_.write(jsonOf(request) + '\0');
    QJsonObject answer;
    while (answer.value("id") != lastId_) {
        answer = receive();
    }
    const QJsonObject result = answer.value("result").toObject();
    if (answer.contains("error") || result.contains("exceptionDetails") || result.contains("errorText")) {
        throw std::runtime_error(jsonOf(answer).toStdString());
    }
    return result;
}

void Browser::open(const QUrl& url) {
    // By way of a blank page, since a change of fragment alone loads nothing.
    for (const QString& address : {QString("about:blank"), url.toString()}) {
        const int loads = loads_;
        call("Page.navigate", {{"url", address}});
        while (loads_ == loads) {
            receive();
        }
    }
}

void Browser::press(const QString& key) {
    for (const char* type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}});
    }
}

void Browser::click(const QString& selector) {
    const QJsonValue box = evaluate(elementsMatching(selector) + "[0].getBoundingClientRect().toJSON()");
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        call("Input.dispatchMouseEvent", {{"type", type},
                                          {"button", "left"},
                                          {"clickCount", 1},
                                          {"x", box["x"].toDouble() + (box["width"].toDouble() / 2)},
                                          {"y", box["y"].toDouble() + (box["height"].toDouble() / 2)}});
    }
    // A followed link takes effect in a later task.
    evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
}

QJsonValue Browser::evaluate(const QString& script) {
    const QJsonObject answer =
        call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}});
    return answer["result"]["value"];
}

QStringList Browser::texts(const QString& selector) {
    return evaluate(elementsMatching(selector) + ".map((each) => each.textContent.replaceAll('\\u00a0', ' '))")
        .toVariant()
        .toStringList();
}

}  // namespace planstep::testing
