planstep_sources(sources support)
add_library(planstep_window_test_support STATIC ${sources})
find_package(Qt6 REQUIRED COMPONENTS Test Widgets)
target_link_libraries(planstep_window_test_support PUBLIC planstep_desktop Qt6::Test)
target_compile_options(planstep_window_test_support PUBLIC -O0)
target_precompile_headers(planstep_window_test_support PRIVATE ${PLANSTEP_WINDOW_HEADERS} <QTest>)

planstep_tests(planstep_window_test_support .)

add_executable(planstep-stop-bench ../benchmarks/stop_benchmark.cpp)
target_link_libraries(planstep-stop-bench PRIVATE planstep_window_test_support)
target_precompile_headers(planstep-stop-bench REUSE_FROM planstep_window_test_support)
