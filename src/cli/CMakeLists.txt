find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(CLI_CJSON QUIET IMPORTED_TARGET libcjson)
endif()
# Headers only: the command must start where there is no GL, so it opens the libraries at run time.
find_path(OCIUS_EGL_INCLUDE EGL/egl.h)
find_path(OCIUS_GLX_INCLUDE GL/glx.h)
find_path(OCIUS_X11_INCLUDE X11/Xlib.h)
ocius_require(OCIUS_CLI CLI_CJSON_FOUND OCIUS_RANDOM123_INCLUDE OCIUS_EGL_INCLUDE OCIUS_GLX_INCLUDE OCIUS_X11_INCLUDE)

add_executable(ocius-cli
    main.c build.c cache.c devices.c doctor.c tune.c
    support/cache_folder.c support/command.c support/diagnostics.c support/json.c support/text.c
    doctor/child.c doctor/drivers.c doctor/gl_context.c doctor/machine.c doctor/remedies.c doctor/report.c
    doctor/survey.c doctor/trials.c)
set_target_properties(ocius-cli PROPERTIES OUTPUT_NAME ocius)
ocius_own_code(ocius-cli)
ocius_embed(ocius-cli kernels/cli/doctor.cl)
target_compile_definitions(ocius-cli PRIVATE _GNU_SOURCE EGL_NO_X11)
# It gets no path into the rest of src/, which holds it to the public API.
target_include_directories(ocius-cli PRIVATE .)
target_include_directories(ocius-cli SYSTEM PRIVATE ${OCIUS_EGL_INCLUDE} ${OCIUS_GLX_INCLUDE} ${OCIUS_X11_INCLUDE})
target_link_libraries(ocius-cli PRIVATE Ocius::algo PkgConfig::CLI_CJSON ${CMAKE_DL_LIBS})

if(TARGET ocius_terrain AND TARGET ocius_terrain_io)
    target_sources(ocius-cli PRIVATE
        terrain.c support/progress.c terrain/convert.c terrain/erode.c terrain/generate.c terrain/info.c terrain/reading.c terrain/values.c terrain/writing.c)
    target_compile_definitions(ocius-cli PRIVATE HAS_TERRAIN_COMMAND)
    target_link_libraries(ocius-cli PRIVATE Ocius::terrain Ocius::terrain_io m)
endif()

if(OCIUS_INSTALL)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(ocius-cli PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
    install(TARGETS ocius-cli)
endif()
