# Builds the C and C++ hosts against an installed Throng or, given THRONG_GIT, a fetched one.
cmake_minimum_required(VERSION 3.21)
project(throng_hosts LANGUAGES C CXX)

if(THRONG_GIT)
  include(FetchContent)
  FetchContent_Declare(throng GIT_REPOSITORY ${THRONG_GIT} GIT_TAG ${THRONG_TAG})
  FetchContent_MakeAvailable(throng)
elseif(NOT TARGET throng::throng)
  find_package(throng 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(station station.c)
target_link_libraries(station PRIVATE throng::formats)

add_executable(station_cpp station.cpp)
target_link_libraries(station_cpp PRIVATE throng::formats_static Threads::Threads)

add_executable(own_movement own_movement.c)
target_link_libraries(own_movement PRIVATE throng::throng m)

if(TARGET throng::viewer)
  add_executable(watched watched.c)
  target_link_libraries(watched PRIVATE throng::viewer)
endif()
