# librdmatriage.so, and what a program needs to be built against it.
include(CMakePackageConfigHelpers)

set(RDT_SOVERSION 1)
set(exports "${PROJECT_SOURCE_DIR}/cmake/librdmatriage.map")

add_library(rdt_shared SHARED $<TARGET_OBJECTS:rdt>)
rdt_target(rdt_shared)
set_target_properties(rdt_shared PROPERTIES
  OUTPUT_NAME rdmatriage EXPORT_NAME rdmatriage LINK_DEPENDS "${exports}"
  VERSION ${PROJECT_VERSION} SOVERSION ${RDT_SOVERSION})
# For the libraries that it needs in turn.
target_link_libraries(rdt_shared PRIVATE rdt)
target_link_options(rdt_shared PRIVATE "LINKER:--version-script=${exports}" "LINKER:--as-needed")
if(NOT RDT_SANITIZE)
  target_link_options(rdt_shared PRIVATE "LINKER:--no-undefined")
endif()
# The program does not use it, but whoever has built the program can then install.
add_dependencies(rdmatriage rdt_shared)

install(TARGETS rdt_shared EXPORT rdmatriage INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES include/rdmatriage.h include/rdmatriage_live.h TYPE INCLUDE)
install(FILES man/librdmatriage.3 man/librdmatriage-live.3
        DESTINATION "${CMAKE_INSTALL_MANDIR}/man3")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/rdmatriage")
install(EXPORT rdmatriage NAMESPACE rdmatriage:: FILE rdmatriageConfig.cmake
        DESTINATION "${package_folder}")
write_basic_package_version_file(rdmatriageConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/rdmatriageConfigVersion.cmake" DESTINATION "${package_folder}")

# Every path in it starts from the file's own place, so the installed tree can be moved.
file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
configure_file(cmake/rdmatriage.pc.in rdmatriage.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/rdmatriage.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
