file(GLOB room CONFIGURE_DEPENDS room/*.c)
add_library(room STATIC ${room})
target_link_libraries(room PUBLIC common)

add_subdirectory(games)

file(GLOB host CONFIGURE_DEPENDS host/*.c)
add_library(host STATIC ${host})
target_link_libraries(host PUBLIC room common_io)

# The program carries its Redis script inside it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS io/store.lua)
file(READ io/store.lua script HEX)
string(REGEX REPLACE "(..)" "0x\\1," script ${script})
file(CONFIGURE OUTPUT store.lua.inc CONTENT "${script}\n")

file(GLOB io CONFIGURE_DEPENDS io/*.c)
add_library(node_io STATIC ${io})
target_include_directories(node_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(node_io PUBLIC host Threads::Threads)

add_executable(parlor-node main.c settings.c)
target_link_libraries(parlor-node PRIVATE node_io games)
