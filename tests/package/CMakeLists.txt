# An outside project. It takes Ocius from OCIUS_SOURCE if that is set, else from the installed package.
cmake_minimum_required(VERSION 3.21)
project(User LANGUAGES C CXX)

if(OCIUS_SOURCE)
    include(FetchContent)
    FetchContent_Declare(Ocius SOURCE_DIR ${OCIUS_SOURCE})
    FetchContent_MakeAvailable(Ocius)
else()
    find_package(Ocius 0.1 REQUIRED COMPONENTS particles terrain)
    add_executable(user-cpp user.cpp)
    target_compile_features(user-cpp PRIVATE cxx_std_17)
    target_link_libraries(user-cpp PRIVATE Ocius::particles Ocius::terrain)
endif()

add_executable(user-c user.c)
target_link_libraries(user-c PRIVATE Ocius::ocius)
