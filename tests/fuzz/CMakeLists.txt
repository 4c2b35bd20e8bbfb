# With RDT_FUZZ these are libFuzzer programs. Without it they replay their seeds, as tests.
add_library(fuzz_support STATIC fuzz.c)
rdt_target(fuzz_support)
target_link_libraries(fuzz_support PUBLIC rdt)

# Both are always compiled, so that both are linted.
add_library(fuzz_mutate OBJECT mutate.c)
add_library(fuzz_replay OBJECT replay.c)
foreach(part IN ITEMS fuzz_mutate fuzz_replay)
  rdt_target(${part})
  target_link_libraries(${part} PRIVATE rdt)
endforeach()

if(RDT_FUZZ)
  target_compile_options(rdt PRIVATE -fsanitize=fuzzer-no-link)
endif()

set(seeds "${CMAKE_CURRENT_BINARY_DIR}/seeds")
add_test(NAME fuzz.seeds
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/seeds.py" "${seeds}")
set_tests_properties(fuzz.seeds PROPERTIES FIXTURES_SETUP seeds LABELS sweep)

foreach(name IN ITEMS lines rebuild rules)
  add_executable(fuzz_${name} ${name}.c)
  rdt_target(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  if(RDT_FUZZ)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_mutate)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} "${seeds}/${name}")
    set_tests_properties(fuzz.${name} PROPERTIES FIXTURES_REQUIRED seeds LABELS sweep)
  endif()
endforeach()
