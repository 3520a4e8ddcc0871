#pragma once

#include "app/desktop/debugger/breakpoints_controller.h"
#include "app/desktop/debugger/inspector_controller.h"
#include "app/desktop/debugger/lineage_controller.h"
#include "app/desktop/debugger/node_finder_controller.h"
#include "app/desktop/debugger/plans_controller.h"
#include "app/desktop/debugger/steps_controller.h"
#include "app/desktop/editor/edit_controller.h"
#include "app/desktop/editor/history_controller.h"
#include "app/desktop/editor/script_controller.h"
#include "app/desktop/editor/switches_controller.h"
#include "app/desktop/editor/tabs_controller.h"
#include "app/desktop/flink/flink_controller.h"
#include "app/desktop/handouts/handouts_controller.h"
#include "app/desktop/handouts/presentation_controller.h"
#include "app/desktop/inquiries/advice_controller.h"
#include "app/desktop/inquiries/comparison_controller.h"
#include "app/desktop/inquiries/verify_controller.h"
#include "app/desktop/inquiries/what_if_controller.h"
#include "app/desktop/inquiries/why_not_controller.h"
#include "app/desktop/lessons/lessons_controller.h"
#include "app/desktop/reference/reference_controller.h"
#include "app/desktop/results/chart_controller.h"
#include "app/desktop/results/grid_controller.h"
#include "app/desktop/results/result_notes_controller.h"
#include "app/desktop/results/results_bar_controller.h"
#include "app/desktop/results/results_export_controller.h"
#include "app/desktop/results/run_controller.h"
#include "app/desktop/rules/rules_controller.h"
#include "app/desktop/rules/source_controller.h"
#include "app/desktop/rules/trial_controller.h"
#include "app/desktop/runs/events_controller.h"
#include "app/desktop/runs/run_steps_controller.h"
#include "app/desktop/search/alternatives_controller.h"
#include "app/desktop/search/search_controller.h"
#include "app/desktop/shell/about_controller.h"
#include "app/desktop/shell/language_controller.h"
#include "app/desktop/shell/layout_controller.h"
#include "app/desktop/shell/messages_controller.h"
#include "app/desktop/shell/progress_controller.h"
#include "app/desktop/shell/theme_controller.h"
#include "app/desktop/tables/changed_files_controller.h"
#include "app/desktop/tables/import_controller.h"
#include "app/desktop/tables/kept_tables_controller.h"
#include "app/desktop/tables/table_commands_controller.h"
#include "app/desktop/tables/tables_controller.h"
#include "app/desktop/workspace/files_controller.h"
#include "app/desktop/workspace/recent_files_controller.h"
#include "app/desktop/workspace/recovery_controller.h"
#include "app/desktop/workspace/workspace_controller.h"

namespace planstep::desktop {

/// The window with all its features. A feature is a controller and one line here; their order is that of their menu
/// entries. A view that several features fill is made here; the first puts it in the window, which owns it.
struct Desktop {
    explicit Desktop(std::shared_ptr<Services> services = std::make_shared<Services>()) : bench(std::move(services)) {}

    Workbench bench;

    ui::TablesPanel& tablesPanel = *new ui::TablesPanel;
    ui::ScriptPanel& scriptPanel = *new ui::ScriptPanel;
    ui::StepView& stepView = *new ui::StepView;
    ui::StepsPanel& stepsPanel = *new ui::StepsPanel;
    ui::ResultsPage& resultsPage = *new ui::ResultsPage;
    ui::RulePanel& rulePanel = *new ui::RulePanel;

    TablesController tables{bench, tablesPanel};
    ScriptController script{bench, scriptPanel};
    TabsController tabs{bench, scriptPanel};
    EditController edit{bench, scriptPanel};
    PlansController plans{bench, stepView};
    NodeFinderController nodeFinder{bench, stepView};
    StepsController steps{bench, stepsPanel, stepView.footer()};
    BreakpointsController breakpoints{bench, stepsPanel};
    InspectorController inspector{bench};
    LineageController lineage{bench};
    RunController runs{bench, resultsPage, stepView.footer()};
    RunStepsController runSteps{bench};
    EventsController events{bench};
    ResultNotesController resultNotes{bench, resultsPage};
    HistoryController history{bench};
    GridController grid{bench, resultsPage.grid(), &resultsPage.filter()};
    ResultsBarController resultsBar{bench, resultsPage};
    ChartController chart{bench, resultsPage.grid()};
    ResultsExportController resultsExport{bench, resultsPage};
    ProgressController progress{bench};
    AlternativesController alternatives{bench};
    SearchController search{bench};
    WhyNotController whyNot{bench};
    AdviceController advice{bench};
    VerifyController verify{bench};
    MessagesController messages{bench};
    ComparisonController comparison{bench};
    WhatIfController whatIf{bench};
    RulesController userRules{bench, rulePanel};
    SourceController source{bench, rulePanel};
    TrialController trial{bench, rulePanel};
    FlinkController flink{bench, scriptPanel};
    SwitchesController switches{bench};
    KeptTablesController keptTables{bench};
    WorkspaceController workspace{bench};
    RecoveryController recovery{bench};
    FilesController files{bench};
    LessonsController lessons{bench};
    ReferenceController reference{bench};
    TableCommandsController tableCommands{bench, tablesPanel};
    ImportController imports{bench, tablesPanel};
    RecentFilesController recentFiles{bench};
    ChangedFilesController changedFiles{bench, tablesPanel};
    HandoutsController handouts{bench};
    PresentationController presentation{bench};
    /// After all that add a panel.
    LayoutController layout{bench};
    ThemeController theme{bench};
    LanguageController language{bench};
    AboutController about{bench};
};

}  // namespace planstep::desktop
