#pragma once

#include <QAction>
#include <functional>
#include <optional>
#include <stdexcept>

#include "app/desktop/workspace/opening.h"
#include "app/services/workspace/workspace.h"
#include "ui/render/comparison.h"

namespace planstep::desktop {

/// A command that the user can give too, with its text, its keys and whether it is enabled.
class MenuCommand {
public:
    /// Gives `action` back.
    QAction* provide(QAction* action) { return action_ = action; }

    QAction* action() const {
        if (action_ == nullptr) {
            throw std::logic_error("a command is used before the feature that provides it is made");
        }
        return action_;
    }
    void operator()() const { action()->trigger(); }

private:
    QAction* action_ = nullptr;
};

/// A command that only features give.
template <class... Arguments>
class Command {
public:
    void provide(std::function<void(const Arguments&...)> handler) { handler_ = std::move(handler); }
    void operator()(const Arguments&... arguments) const { handler_(arguments...); }

private:
    std::function<void(const Arguments&...)> handler_;
};

using Then = std::function<void()>;
using WorkspaceReader = std::function<workspace::Workspace(const JobToken&)>;

/// All that one feature can ask of another. Each is provided by one feature, and no other knows which.
struct Commands {
    MenuCommand nextQuery, previousQuery, saveScript;
    /// Saves each tab that has unsaved text, asking for a file where it has none. Goes on only if all were saved.
    Command<Then> saveAllScripts;

    MenuCommand step, stepBack, stepInto, stepOut, firstStep, lastStep, filterSteps;
    MenuCommand resume, reverseResume;
    Command<> showAlternatives;

    /// Plans the selection or the query at the cursor, and runs its final plan.
    Command<> runQuery;
    MenuCommand runStep;
    /// Row by row, and leaves the panels at the left in view.
    Command<> watchRun;
    /// Like `runStep`, and leaves the trees and the history as they are.
    Command<> previewStep;

    MenuCommand verify, whatIf, advise;
    /// Marks the steps of the user's rules, and moves nothing.
    Command<> verifyQuietly;
    /// With a rule's name.
    Command<QString> askWhyNot;
    /// Any two traces. They give way when the user plans again or steps.
    Command<ui::Contender, ui::Contender> compare;
    /// Keeps comparing a trace with whichever is current, which gets the label.
    Command<ui::Contender, QString> compareWithCurrent;
    Command<> closeComparison;

    /// Puts it in the rule's editor, and plans with it.
    Command<workspace::Rule> openRule;
    /// Plans again, goes back to the same place in the user's rule, and verifies.
    Command<> planWithRules;
    Command<> showRuleLayout;
    /// It is enabled while a rule is open.
    Command<QAction*> addToRuleMenu;

    Command<QStringList> openFiles;
    Command<Import> importFile;
    /// Offers the import preview for a file, or takes the offer back.
    Command<std::optional<Doubt>> offerImport;
    Command<QString> openLesson;
    Command<QString> addRecentFile;

    /// Each of these three asks first if work would be lost, and goes on only if it went through.
    Command<QString, Then> openWorkspace;
    /// The work comes back unsaved, and belongs to the file that it came from.
    Command<WorkspaceReader, Then> recoverWorkspace;
    /// Without a file or tables of its own there is nothing to close, and the tabs stay.
    Command<Then> closeWorkspace;

    MenuCommand showLessonSteps, copyTrees, quit;
};

}  // namespace planstep::desktop
