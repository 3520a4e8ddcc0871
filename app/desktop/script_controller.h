#pragma once

#include <filesystem>

#include "app/desktop/controller.h"
#include "ui/widgets/sql_editor.h"

namespace planstep::desktop {

/// The editor, and planning what is in it.
class ScriptController : public Controller {
    Q_OBJECT

public:
    explicit ScriptController(Workbench& bench);

    const Setup& setup() const { return setup_; }
    /// Whether declines are shown stays as it is.
    void setSetup(Setup setup);
    void setShowsDeclines(bool showsDeclines);

    /// As it stands in the editor now.
    SourcePtr script() const;
    std::size_t cursorOffset() const { return editor_->cursorOffset(); }
    void setScript(const Source& script);
    void rename(const std::string& name, const std::filesystem::path& folder);

    enum class Landing : std::uint8_t { FirstStep, SameStep, Outcome };
    /// Plans the query at the cursor. `then` is called only if that gave a final plan.
    void plan(Landing landing, std::function<void()> then = {});
    void planAgain();
    /// Plans the query at the cursor, and then signals `debuggingStarted`.
    void debug();
    /// Whether the trace is that of the query at the cursor, as the editor now has it.
    bool isPlanCurrent() const;
    void showReopened(Planning planning);

    /// Sets an option and plans again. Where the script sets it too, the script is changed to agree.
    void setSwitch(std::string_view key, const std::string& value);
    /// Writes a statement before the query, and plans again.
    void addStatement(const QString& statement);

    /// Replaces the script, as one edit that can be undone, and plans the query at byte `cursor`.
    void rewrite(const std::string& text, std::size_t cursor);

Q_SIGNALS:
    void debuggingStarted();
    void showsDeclinesChanged(bool showsDeclines);

private:
    void show(Planning planning, Landing landing);
    void listQueries();
    void chooseQuery(int index);
    void markSql(const std::vector<ui::SqlMark>& marks);
    void markFailure(const Failure& failure);
    void noteEdit();
    int wantedHeight() const;
    void makeRoom();
    bool isEditedSincePlanning() const { return editor_->revision() != plannedRevision_; }

    ui::SqlEditor* editor_;
    ui::Panel* panel_;
    ui::Caption* staleNote_;
    ui::ChoiceButton* queryChoice_;
    QLabel* error_;
    Setup setup_;
    std::string name_;
    std::filesystem::path folder_;
    int plannedRevision_ = -1;
    int lastWantedHeight_ = 0;
    Job job_;
};

}  // namespace planstep::desktop
