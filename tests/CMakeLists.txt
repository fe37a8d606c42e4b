if(TARGET ocius_demo_support)
    set(DEMO_LIBRARIES_FOUND ON)
    find_package(PkgConfig QUIET)
    pkg_check_modules(CRITERION QUIET IMPORTED_TARGET criterion)
endif()
include(CheckLanguage)
check_language(CXX)
ocius_require(OCIUS_TESTS DEMO_LIBRARIES_FOUND CRITERION_FOUND CMAKE_CXX_COMPILER)
enable_language(CXX)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(PNG REQUIRED)

add_executable(ocius-test-child support/child.c)
ocius_own_code(ocius-test-child)
target_link_libraries(ocius-test-child PRIVATE Ocius::ocius)

add_executable(ocius-tests
    support/main.c support/check.c support/driver_double.c support/gl_case.c
    runtime/buffers.c runtime/devices.c runtime/errors.c runtime/futures.c runtime/lifetime.c
    program/arguments.c program/cache.c program/ranges.c program/sources.c program/structs.c
    gl/choice.c gl/contract.c gl/endurance.c gl/ordering.c)
ocius_own_code(ocius-tests)
target_include_directories(ocius-tests PRIVATE .)
target_compile_definitions(ocius-tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(ocius-tests PRIVATE ocius_demo_support PkgConfig::CRITERION OpenCL::OpenCL Threads::Threads PNG::PNG ${CMAKE_DL_LIBS})
add_dependencies(ocius-tests ocius-test-child)
