#include "ui/widgets/inquiries/advice_outline.h"

#include "core/plan/plan_walk.h"
#include "core/plan/streams/stream_wording.h"
#include "ui/render/text.h"

namespace planstep::ui {

Outline adviceOutline(const Plan& root, const std::vector<Advice>& advice, std::vector<Path>& places) {
    Outline outline;
    const auto add = [&](int parent, const Path& path, const QString& text, bool isWarning) {
        places.push_back(path);
        return outline.add(parent, {.text = text,
                                    .note = qs(titleOf(*nodeAt(root, path)).text),
                                    .tone = isWarning ? OutlineItem::Tone::Bad : OutlineItem::Tone::Normal,
                                    .payload = static_cast<int>(places.size()) - 1,
                                    .startsOpen = true});
    };
    for (const Advice& each : advice) {
        const QString text = Text::tr("%1: %2").arg(messageText(headingOf(each.topic)), messageText(each.text));
        const int row = add(Outline::root, each.path, text, each.isWarning);
        for (const Cause& cause : each.causes) {
            add(row, cause.path, messageText(cause.sentence), false);
        }
    }
    return outline;
}

}  // namespace planstep::ui
