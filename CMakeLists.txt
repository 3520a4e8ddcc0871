cmake_minimum_required(VERSION 3.25)
project(planstep VERSION 0.1.0 DESCRIPTION "A debugger for SQL query plans" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Otherwise the compiler must expect a library to replace any function, and inlines none across that boundary.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(PLANSTEP_WERROR "Treat warnings in the source as errors" OFF)
option(PLANSTEP_WINDOW "Build the desktop program, which needs Qt and Graphviz" ON)
option(PLANSTEP_TESTS "Build the tests" ON)
option(PLANSTEP_UNITY "Compile each folder as one unit" ON)
option(PLANSTEP_FUZZ "Build the libFuzzer targets, which need Clang" OFF)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
if(NOT TARGET SQLite3::SQLite3)
    # Its name in older versions of CMake.
    add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()

include(resources/cmake/toolchain_checks.cmake)
include(resources/cmake/build_speed.cmake)

# Sources are found by folder, so that a new rule is one file and one line in its phase.
function(planstep_sources variable)
    list(TRANSFORM ARGN APPEND "/*.cpp")
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${found} PARENT_SCOPE)
    foreach(file IN LISTS found)
        cmake_path(GET file PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        cmake_path(NORMAL_PATH folder)
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Compiles each folder of a target as one unit, since most of a file's time goes to templates that its neighbours
# use too. So the names that are private to a file must differ within its folder.
function(planstep_unity target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLANSTEP_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

add_library(planstep_options INTERFACE)
target_include_directories(planstep_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(planstep_options INTERFACE fmt::fmt Threads::Threads)
# Designated initializers leave out members on purpose. Costs must round as Java's do, so no fused multiply-add.
target_compile_options(planstep_options INTERFACE
    -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${PLANSTEP_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these inside its own std::string, std::optional and std::variant.
    target_compile_options(planstep_options INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
endif()

set(PLANSTEP_COMMON_HEADERS
    <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <ranges> <span> <string>
    <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h>)

add_subdirectory(core)
add_subdirectory(optimizer)
add_subdirectory(executor)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources/packaging)
if(PLANSTEP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(PLANSTEP_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
