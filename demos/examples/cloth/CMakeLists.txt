cmake_minimum_required(VERSION 3.21)
project(Cloth LANGUAGES CXX)

find_package(Ocius 0.1 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET sdl2 epoxy)

add_executable(cloth main.cpp renderer.cpp solver.cpp)
target_compile_features(cloth PRIVATE cxx_std_17)
target_compile_definitions(cloth PRIVATE KERNEL_FILE="${PROJECT_SOURCE_DIR}/cloth.cl")
target_link_libraries(cloth PRIVATE Ocius::ocius Threads::Threads PkgConfig::WINDOW)
