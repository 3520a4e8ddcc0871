planstep_sources(sources .)
add_library(planstep_optimizer STATIC ${sources})
target_link_libraries(planstep_optimizer PUBLIC planstep_core)
target_precompile_headers(planstep_optimizer PRIVATE ${PLANSTEP_COMMON_HEADERS})
