# A project of its own, which `./run release-check` builds against the installed library.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)

find_package(cullcheck REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE cullcheck::cull)
