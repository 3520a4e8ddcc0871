find_package(Iconv REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Parquet CONFIG QUIET)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET GLOBAL nettle)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Each file of resources/data can be included as a string literal, with .inc after its name.
file(GLOB data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/resources/data/*)
foreach(name IN LISTS data_files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name})
    file(READ ${PROJECT_SOURCE_DIR}/${name} text)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"data(@text@)data\"\n" @ONLY)
endforeach()

planstep_sources(sources .)
add_library(planstep_core STATIC ${sources})
planstep_unity(planstep_core)
target_include_directories(planstep_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(planstep_core
    PUBLIC planstep_options
    PRIVATE Iconv::Iconv ICU::i18n ICU::uc LibArchive::LibArchive nlohmann_json::nlohmann_json SQLite3::SQLite3
        PkgConfig::nettle PkgConfig::uchardet PkgConfig::utf8proc pugixml::pugixml ZLIB::ZLIB)
if(Parquet_FOUND)
    target_link_libraries(planstep_core PRIVATE Parquet::parquet_shared)
    target_compile_definitions(planstep_core PUBLIC PLANSTEP_HAS_PARQUET)
endif()
target_precompile_headers(planstep_core PRIVATE ${PLANSTEP_COMMON_HEADERS})

# The sanitizers, which come with debug builds, have allocators of their own.
find_package(mimalloc QUIET)
if(mimalloc_FOUND AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug" AND NOT PLANSTEP_FUZZ)
    target_link_libraries(planstep_core PRIVATE mimalloc)
    target_compile_definitions(planstep_core PRIVATE PLANSTEP_HAS_MIMALLOC)
endif()
