# Someone who follows docs/adding-a-game.md has a copy of it in node/games/.
if(NOT TARGET game_roshambo)
    add_subdirectory(example)
endif()

file(GLOB scripts CONFIGURE_DEPENDS scripts/*.c)
set(rows "")
foreach(script ${scripts})
    cmake_path(GET script STEM name)
    string(APPEND rows "SCRIPT(${name})\n")
endforeach()
file(CONFIGURE OUTPUT scripts.inc CONTENT "${rows}")

add_library(conformance STATIC act.c check.c mangle.c trial.c ${scripts})
target_include_directories(conformance PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(conformance PUBLIC game_roshambo test_support)

foreach(name conformance broken_games scripted_conformance)
    parlor_test(${name}_test ${name}_test.c)
    target_link_libraries(${name}_test PRIVATE conformance)
endforeach()
parlor_test(sources_test sources_test.c)
