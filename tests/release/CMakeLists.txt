# released_game_VERSION: that release's example game and its script, built against this tree.
# scripts/releases.sh unpacks them, so they are left out of the default build.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS releases.txt)
file(STRINGS releases.txt releases REGEX "^[0-9]")
foreach(release ${releases})
    separate_arguments(release)
    list(GET release 0 version)
    list(GET release 1 commit)
    set(folder ${PROJECT_SOURCE_DIR}/.cache/releases/${commit}/tests/conformance)
    set(game ${folder}/example/roshambo.c ${folder}/scripts/roshambo.c)
    set_source_files_properties(${game} PROPERTIES GENERATED ON)
    add_executable(released_game_${version} EXCLUDE_FROM_ALL released_game.c ${game})
    target_link_libraries(released_game_${version} PRIVATE conformance)
endforeach()
