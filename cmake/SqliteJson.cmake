# The views need json_each(). Only the library itself can tell whether it was built with it.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  include(CheckCSourceRuns)
  include(CMakePushCheckState)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::DEPS)
  check_c_source_runs([[
    #include <sqlite3.h>
    int main(void)
    {
      sqlite3 *db = 0;
      int failed = sqlite3_open(":memory:", &db) ||
                   sqlite3_exec(db, "SELECT * FROM json_each(1)", 0, 0, 0);
      sqlite3_close(db);
      return failed;
    }]] RDT_SQLITE_HAS_JSON)
  cmake_pop_check_state()
  if(NOT RDT_SQLITE_HAS_JSON)
    unset(RDT_SQLITE_HAS_JSON CACHE)
    message(FATAL_ERROR "SQLite lacks its JSON functions; use one built with SQLITE_ENABLE_JSON1")
  endif()
endif()
