pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(script STATIC ${sources})
target_link_libraries(script PUBLIC room PkgConfig::LUA Threads::Threads m)
