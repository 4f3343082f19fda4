# What `cmake --install` and `cpack` deliver. npm builds the pages, into the checkout's build/.
set(pages ${PROJECT_SOURCE_DIR}/build)
set(docs share/doc/parlor)

# Programs find their data at ../share/parlor, in a build tree as in an installation.
file(MAKE_DIRECTORY ${PARLOR_DATA_DIR})
file(CREATE_LINK ${pages}/ops ${PARLOR_DATA_DIR}/ops SYMBOLIC)
file(CREATE_LINK ${pages}/web ${PARLOR_DATA_DIR}/web SYMBOLIC)

install(CODE "if(NOT EXISTS \"${pages}/web/index.html\" OR NOT EXISTS \"${pages}/ops/index.html\")
                  message(FATAL_ERROR \"The web client is not built: run ./dev build first.\")
              endif()")
install(TARGETS parlor-node parlor-gateway parlorctl DESTINATION bin)
install(DIRECTORY ${PARLOR_DATA_DIR}/ DESTINATION share/parlor REGEX "/share/parlor/(ops|web)$" EXCLUDE)
install(DIRECTORY ${pages}/web ${pages}/ops DESTINATION share/parlor)

# What a game in C includes. They name each other by these paths.
foreach(header node/room/game node/room/table node/room/barrier common/buf common/field common/jw
               common/mem common/minmax common/rng common/setting common/text)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${PROJECT_SOURCE_DIR}/${header}.h DESTINATION include/parlor/${folder})
endforeach()

install(CODE "set(scratch \"${CMAKE_CURRENT_BINARY_DIR}\")")
install(SCRIPT systemd/install.cmake)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${docs})
install(FILES alerts.yml ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${docs})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${docs} RENAME copyright)

# The npm packages whose code or fonts end up in the pages.
set(modules ${PROJECT_SOURCE_DIR}/web/node_modules)
install(FILES ${modules}/svelte/LICENSE.md DESTINATION ${docs}/licenses RENAME svelte)
install(FILES ${modules}/clsx/license DESTINATION ${docs}/licenses RENAME clsx)
set(d3 color dispatch drag ease interpolate selection timer transition zoom)
list(TRANSFORM d3 PREPEND d3-)
foreach(module ${d3} uplot @lucide/svelte @fontsource-variable/baloo-2 @fontsource/be-vietnam-pro)
    string(REGEX REPLACE "^@" "" name ${module})
    string(REPLACE "/" "-" name ${name})
    install(FILES ${modules}/${module}/LICENSE DESTINATION ${docs}/licenses RENAME ${name})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Parlor authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Nodes, gateways and a web client for games in rooms that outlive any one process.")
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libwebsockets-evlib-uv) # a plug-in, which no scan would find
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "redis-server (>= 5:7.0)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libjansson-dev) # which the headers include
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst
                                       ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
include(CPack)
