find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets)
pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)
# Linked in, so that Graphviz loads no other plugin.
find_library(GRAPHVIZ_DOT_LAYOUT gvplugin_dot_layout HINTS ${graphviz_libgvc_LIBDIR} PATH_SUFFIXES graphviz REQUIRED)

planstep_sources(sources render)
add_library(planstep_render STATIC ${sources})
target_link_libraries(planstep_render PUBLIC planstep_core Qt6::Gui PRIVATE PkgConfig::graphviz ${GRAPHVIZ_DOT_LAYOUT})
target_precompile_headers(planstep_render PRIVATE ${PLANSTEP_COMMON_HEADERS} <QCoreApplication> <QPainter>)

planstep_sources(sources widgets)
add_library(planstep_widgets STATIC ${sources})
set_target_properties(planstep_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(planstep_widgets PUBLIC planstep_render Qt6::Widgets)
qt_add_resources(planstep_widgets planstep_resources PREFIX / BASE ../resources
    FILES ../resources/planstep.svg ../resources/window.qss)

set(qt_headers <QAction> <QApplication> <QBoxLayout> <QLabel> <QMainWindow> <QMenu> <QPainter> <QToolButton> <QTreeView>)
target_precompile_headers(planstep_widgets PRIVATE ${PLANSTEP_COMMON_HEADERS} ${qt_headers})
set(PLANSTEP_WINDOW_HEADERS ${PLANSTEP_COMMON_HEADERS} ${qt_headers} PARENT_SCOPE)
