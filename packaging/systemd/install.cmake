# Runs at install time, which is when the prefix is known.
function(install_unit name role instance defaults)
    get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
    string(CONFIGURE "${defaults}" defaults @ONLY)
    configure_file("${CMAKE_CURRENT_LIST_DIR}/parlor.service.in" "${scratch}/${name}" @ONLY)
    file(INSTALL "${scratch}/${name}" DESTINATION "${prefix}/lib/systemd/system")
    set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

install_unit(parlor-gateway.service gateway "" "Environment=PARLOR_WEB_DIR=@prefix@/share/parlor/web\n")
install_unit(parlor-node.service node "" "")
install_unit(parlor-node@.service node " %i" "")
