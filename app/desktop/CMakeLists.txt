find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

planstep_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(planstep_desktop STATIC ${sources})
set_target_properties(planstep_desktop PROPERTIES AUTOMOC ON)
target_link_libraries(planstep_desktop PUBLIC planstep_flink planstep_widgets)
target_precompile_headers(planstep_desktop PRIVATE ${PLANSTEP_WINDOW_HEADERS})

add_executable(planstep main.cpp)
target_link_libraries(planstep PRIVATE planstep_desktop)
target_compile_definitions(planstep PRIVATE PLANSTEP_VERSION="${PROJECT_VERSION}")

# The programs look for the samples in ../share/planstep, in the build folder as they would once installed.
file(GLOB_RECURSE samples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/sample_data/*)
foreach(sample IN LISTS samples)
    configure_file(${PROJECT_SOURCE_DIR}/${sample} ${PROJECT_BINARY_DIR}/share/planstep/${sample} COPYONLY)
endforeach()
