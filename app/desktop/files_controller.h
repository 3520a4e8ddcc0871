#pragma once

#include "app/desktop/opening.h"
#include "app/desktop/run_controller.h"
#include "app/desktop/script_controller.h"

namespace planstep::desktop {

/// The File menu: opening tables, scripts, traces and the walkthrough, and saving.
class FilesController : public Controller {
    Q_OBJECT

public:
    FilesController(Workbench& bench, ScriptController& script, RunController& runs);

    void open(const QStringList& files);
    void openWalkthrough();
    void saveTrace(const QString& file);
    void saveScript(const QString& file);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void askBeforeClosing();
    void startAfresh();
    void askToOpen();
    QString askWhereToSave(const QString& title, const QString& suggestion, const QString& filter);
    Setup setupToAddTo() const;
    void adopt(Opened opened);
    void showOwnText(const Source& script);

    ScriptController& script_;
    RunController& runs_;
    /// Files asked for and not yet opened, so that opening more loses none of them.
    QStringList awaited_;
    /// Empty until the editor's script has a file of its own.
    QString scriptFile_;
    QString lastFolder_;
    /// What planstep itself last put in the editor, and so may replace.
    std::string ownText_;
    /// The script as it was last opened or saved.
    std::string savedText_;
    bool showsSample_ = false;
    Job opening_;
    Job savingTrace_;
    Job savingScript_;
};

}  // namespace planstep::desktop
