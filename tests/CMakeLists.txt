# Each tests/FOLDER/test_NAME.c is one cmocka program, which CTest knows as FOLDER/NAME.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(test_settings INTERFACE)
target_include_directories(test_settings INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_settings INTERFACE
  _POSIX_C_SOURCE=200809L THRONG_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(test_settings INTERFACE
  throng_formats throng PkgConfig::cmocka m Threads::Threads)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
if(support_sources)
  add_library(test_support STATIC ${support_sources})
  target_link_libraries(test_support PUBLIC test_settings)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "/test_(.*)\\.c$" "/\\1" name ${source})
  string(MAKE_C_IDENTIFIER test_${name} program)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:test_support> test_settings)
  add_test(NAME ${name} COMMAND ${program})
endforeach()
