file(GLOB room CONFIGURE_DEPENDS room/*.c)
add_library(room STATIC ${room})
target_link_libraries(room PUBLIC common)

add_subdirectory(games)

file(GLOB host CONFIGURE_DEPENDS host/*.c)
add_library(host STATIC ${host})
target_link_libraries(host PUBLIC room common_io)

file(GLOB io CONFIGURE_DEPENDS io/*.c)
add_library(node_io STATIC ${io})
embed(node_io io/store.lua)
target_link_libraries(node_io PUBLIC host Threads::Threads)

add_executable(parlor-node main.c metrics.c settings.c)
target_link_libraries(parlor-node PRIVATE node_io games metrics)

add_subdirectory(ctl)
