# The files here are pure, so rooms and games may use them. Those in io/ are not.
file(GLOB pure CONFIGURE_DEPENDS *.c)
add_library(common STATIC ${pure})
target_link_libraries(common PUBLIC PkgConfig::PURE)

file(GLOB io CONFIGURE_DEPENDS io/*.c)
add_library(common_io STATIC ${io})
target_compile_definitions(common_io PRIVATE PARLOR_VERSION="${PROJECT_VERSION}")
target_link_libraries(common_io PUBLIC common PkgConfig::IO)

file(GLOB metrics CONFIGURE_DEPENDS metrics/*.c)
add_library(metrics STATIC ${metrics})
embed(metrics metrics/own.lua)
embed(metrics metrics/cluster.lua)
target_link_libraries(metrics PUBLIC common_io)
