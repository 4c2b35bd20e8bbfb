cmake_minimum_required(VERSION 3.18)
project(rdmatriage VERSION 1.0.0 DESCRIPTION "Triage RDMA faults from logs" LANGUAGES C)

option(RDT_WERROR "Treat compiler warnings as errors" OFF)
option(RDT_STATIC "Link the program statically, and build no shared library" OFF)
option(RDT_PACK_RULES "Parse the built-in rules at build time, and not at each start" ON)
option(BUILD_TESTING "Build the tests" ON)
option(RDT_FUZZ "Build the fuzz targets with libFuzzer, which needs clang" OFF)
set(RDT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET
                  libpcre2-8 sqlite3>=3.32.0 yaml-0.1 jansson libutf8proc libxxhash)
pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive>=3.3.3 zlib liblzma libzstd liblz4)
# Debian has no pkg-config file for it.
find_package(BZip2 REQUIRED)
pkg_check_modules(GIT REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(DWARF REQUIRED IMPORTED_TARGET libdw libelf)
pkg_check_modules(XML REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(CURSES REQUIRED IMPORTED_TARGET ncursesw)

if(RDT_STATIC)
  foreach(group IN ITEMS DEPS ARCHIVE GIT DWARF CURSES)
    set_property(TARGET PkgConfig::${group}
                 PROPERTY INTERFACE_LINK_LIBRARIES ${${group}_STATIC_LDFLAGS})
  endforeach()
endif()

include(GNUInstallDirs)
include(cmake/SqliteJson.cmake)
include(cmake/Parts.cmake)
include(cmake/Targets.cmake)

if(RDT_PACK_RULES AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  rdt_pack_rules(embedded_rules)
  set_source_files_properties(src/rules/load/builtin.c PROPERTIES COMPILE_DEFINITIONS RDT_PACK_RULES)
else()
  rdt_embed(embedded_rules rdt_builtin_rules rules *.yaml)
endif()
rdt_embed(embedded_schema rdt_schema_files src/db/schema [0-9]*.sql)
rdt_embed(embedded_migrations rdt_migration_files src/db/schema/migrations *.sql)
rdt_embed(embedded_styles rdt_html_styles src/output/html *.css)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|cli/tui|rules/pack)/[^/]*$")
add_library(rdt STATIC ${library_sources} ${embedded_rules} ${embedded_schema}
            ${embedded_migrations} ${embedded_styles})
rdt_target(rdt)
target_include_directories(rdt PUBLIC include src)
target_link_libraries(rdt PUBLIC PkgConfig::DEPS PkgConfig::ARCHIVE bz2 Threads::Threads
                      ${CMAKE_DL_LIBS})
rdt_link_part(GIT git_libgit2_init "--fixes reads only folders of patches")
rdt_link_part(DWARF dwfl_report_offline "--debug is left out")
# Debian's libxml2 would bring 30 MB of ICU into the static program.
if(NOT RDT_STATIC)
  target_link_libraries(rdt PUBLIC PkgConfig::XML)
  set_source_files_properties(src/import/xml.c PROPERTIES COMPILE_DEFINITIONS RDT_WITH_XML)
  rdt_load_late(GIT src/fixes/clone.c)
  # libgit2 stays on the command line, for its folder.
  target_link_options(rdt PUBLIC "LINKER:--as-needed")
else()
  set_property(SOURCE src/fixes/clone.c APPEND PROPERTY COMPILE_DEFINITIONS RDT_STATIC)
endif()
# The shared library is made of the same objects. Nothing in them can be interposed, so calls
# within a file are still inlined.
set_target_properties(rdt PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(rdt PRIVATE -fno-semantic-interposition)

file(GLOB screen_sources CONFIGURE_DEPENDS src/cli/tui/*.c)
add_library(rdt_tui STATIC ${screen_sources})
rdt_target(rdt_tui)
target_link_libraries(rdt_tui PUBLIC rdt PRIVATE PkgConfig::CURSES)

file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(rdmatriage ${program_sources})
rdt_target(rdmatriage)
target_link_libraries(rdmatriage PRIVATE rdt_tui rdt)

if(RDT_STATIC)
  target_link_options(rdmatriage PRIVATE -static)
  # libarchive's tar writer refers to all its other writers. That of xar, which is never called,
  # would bring in libxml2 and ICU.
  target_link_options(rdmatriage PRIVATE
    "LINKER:--defsym=archive_write_set_format_xar=archive_write_set_format_gnutar")
else()
  include(cmake/Library.cmake)
endif()
include(cmake/Install.cmake)
include(cmake/Cluster.cmake)
include(cmake/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
