pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
# A wrapper such as pyenv's would add a tenth of a second to every suite.
execute_process(COMMAND "${Python3_EXECUTABLE}" -c "import sys; print(sys.executable, end='')"
                OUTPUT_VARIABLE python)

# One program for each unit/FOLDER/test_*.c, which defines test_suite().
add_library(test_support STATIC unit/support.c)
rdt_target(test_support)
target_link_libraries(test_support PUBLIC rdt PkgConfig::CHECK)
target_include_directories(test_support PUBLIC unit)
target_compile_definitions(test_support PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*/test_*.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  rdt_target(${name})
  target_link_libraries(${name} PRIVATE test_support)
  string(REPLACE "test_" "unit." test "${name}")
  add_test(NAME ${test} COMMAND ${name})
endforeach()

# Each cli/test_*.py runs the program as a user would.
file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source IN LISTS cli_tests)
  get_filename_component(name "${source}" NAME_WE)
  string(REPLACE "test_" "cli." test "${name}")
  add_test(NAME ${test} COMMAND "${python}" -B -m unittest ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/cli")
  set_tests_properties(${test} PROPERTIES
    ENVIRONMENT "RDMATRIAGE=${PROJECT_BINARY_DIR}/rdmatriage;RDT_SANITIZE=${RDT_SANITIZE}")
endforeach()

set_property(TEST cli.install APPEND PROPERTY ENVIRONMENT
  "RDT_BUILD=${PROJECT_BINARY_DIR}" "RDT_STATIC=$<BOOL:${RDT_STATIC}>" "CMAKE=${CMAKE_COMMAND}"
  "CC=${CMAKE_C_COMPILER}")

# The sweep stands between the library and its allocators.
foreach(symbol IN ITEMS malloc calloc realloc pcre2_compile_8 pcre2_match_context_create_8
                        pcre2_match_data_create_8)
  target_link_options(test_allocation PRIVATE "LINKER:--wrap=${symbol}")
endforeach()

# The longest start first, so that no core is idle at the end. cli.tail mostly waits.
set_tests_properties(cli.builtin_rules cli.gate_property cli.tail unit.chunking unit.long_lines
                     PROPERTIES COST 100)

# These suites are mostly sweeps: see scripts/test.
set_tests_properties(unit.allocation unit.chunking unit.long_lines cli.forms cli.gate_new_faults
                     cli.gate_property cli.joined cli.redact_planted cli.run_together cli.sql_limits
                     PROPERTIES LABELS sweep)

add_subdirectory(fuzz)
