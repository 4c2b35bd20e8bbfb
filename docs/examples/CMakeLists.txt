cmake_minimum_required(VERSION 3.18)
project(examples LANGUAGES C)

find_package(rdmatriage 1.0 REQUIRED)
foreach(example causes triage)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE rdmatriage::rdmatriage)
endforeach()
