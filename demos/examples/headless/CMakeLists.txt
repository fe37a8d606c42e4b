cmake_minimum_required(VERSION 3.21)
project(Knot LANGUAGES C)

find_package(Ocius 0.1 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(knot main.c renderer.c)
target_compile_features(knot PRIVATE c_std_11)
target_compile_definitions(knot PRIVATE KERNEL_FILE="${PROJECT_SOURCE_DIR}/knot.cl")
target_link_libraries(knot PRIVATE Ocius::ocius OpenGL::OpenGL OpenGL::EGL)
