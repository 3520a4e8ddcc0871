# Says at once, and not half an hour into the build, that the standard library is too old.
include(CheckCXXSourceCompiles)

if(APPLE AND DEFINED ENV{CONDA_PREFIX})
    # conda-forge brings its own libc++, so what the system's lacks does not matter.
    add_compile_definitions(_LIBCPP_DISABLE_AVAILABILITY)
    list(APPEND CMAKE_REQUIRED_DEFINITIONS -D_LIBCPP_DISABLE_AVAILABILITY)
endif()

set(CMAKE_REQUIRED_LIBRARIES Threads::Threads)
check_cxx_source_compiles([[
    #include <atomic>
    #include <charconv>
    #include <stop_token>
    #include <thread>
    int main(int count, char** arguments) {
        double number = 0;
        std::from_chars(arguments[0], arguments[0] + 1, number);
        const std::jthread thread([&](std::stop_token) { std::atomic_ref(count).store(sizeof(__int128)); });
    }
]] PLANSTEP_HAS_LIBRARY)
unset(CMAKE_REQUIRED_LIBRARIES)
if(NOT PLANSTEP_HAS_LIBRARY)
    unset(PLANSTEP_HAS_LIBRARY CACHE)
    message(FATAL_ERROR "planstep needs a 64-bit target, and GCC 12's libstdc++ or LLVM 20's libc++, or later. "
        "docs/installing.md says how to get a compiler from conda-forge.")
endif()
