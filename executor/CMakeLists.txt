pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)

planstep_sources(sources .)
add_library(planstep_executor STATIC ${sources})
target_link_libraries(planstep_executor PUBLIC planstep_core PRIVATE PkgConfig::re2)
# At -O2, GCC vectorizes no loop of unknown length unless asked.
target_compile_options(planstep_executor PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
target_precompile_headers(planstep_executor PRIVATE ${PLANSTEP_COMMON_HEADERS})
