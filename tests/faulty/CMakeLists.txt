# parlor-node-faulty is parlor-node with two more games: `faulty`, whose bugs the tests ask for by
# name, and `party`.
get_target_property(folder games BINARY_DIR)
file(READ ${folder}/games.inc rows)
file(CONFIGURE OUTPUT games.inc CONTENT "${rows}GAME(faulty)\nGAME(party)\n")

set(node ${PROJECT_SOURCE_DIR}/node)
add_library(faulty_catalog OBJECT ${node}/games/catalog.c)
target_include_directories(faulty_catalog PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(faulty_catalog PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(parlor-node-faulty faulty.c ../support/party.c $<TARGET_OBJECTS:faulty_catalog>
                                  $<TARGET_OBJECTS:parlor-node>)
target_link_libraries(parlor-node-faulty PRIVATE $<TARGET_PROPERTY:parlor-node,LINK_LIBRARIES>)
set_target_properties(parlor-node-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
