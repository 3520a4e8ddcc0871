# libFuzzer targets for the SQL front end. They need Clang (on Debian, clang-19 and libclang-rt-19-dev):
#   cmake -S . -B build/fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++-19 -DPLANSTEP_FUZZ=ON -DPLANSTEP_WINDOW=OFF
#   cmake --build build/fuzz --target parser_fuzzer binder_fuzzer
#   build/fuzz/bin/binder_fuzzer -max_total_time=180 "$(mktemp -d)" tests/fuzz/corpus

# An instrumented copy of just the folders that they reach.
set(folders types catalog plan sql)
list(TRANSFORM folders PREPEND ${PROJECT_SOURCE_DIR}/core/)
planstep_sources(sources ${folders})
find_library(utf8proc_library utf8proc REQUIRED)

add_library(planstep_fuzzed STATIC ${sources})
target_link_libraries(planstep_fuzzed PUBLIC planstep_options ${utf8proc_library})
target_compile_options(planstep_fuzzed PUBLIC -fsanitize=fuzzer-no-link,address -gline-tables-only -D_GLIBCXX_ASSERTIONS)
target_precompile_headers(planstep_fuzzed PRIVATE ${PLANSTEP_COMMON_HEADERS})

foreach(name parser_fuzzer binder_fuzzer)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE planstep_fuzzed)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer,address)
endforeach()
