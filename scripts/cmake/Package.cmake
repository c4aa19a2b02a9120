# `cmake --install`, and a Debian package by `cpack`.
include(GNUInstallDirs)

# locklab looks for its worker beside itself, so only a link goes on the PATH.
set(programs lib/locklab)
install(TARGETS locklab locklab-worker locklab-warden RUNTIME DESTINATION ${programs})
install(DIRECTORY resources/drivers DESTINATION ${programs} PATTERN __pycache__ EXCLUDE)
file(CREATE_LINK ../${programs}/locklab ${PROJECT_BINARY_DIR}/locklab SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/locklab DESTINATION bin)

# The programs take the compiler's run-time libraries along.
foreach(library libstdc++.so.6 libgcc_s.so.1)
  set(stripped ${PROJECT_BINARY_DIR}/${library})
  install(CODE "execute_process(COMMAND strip -o [[${stripped}]]
                  [[${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${library}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${stripped} DESTINATION ${programs})
endforeach()

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES resources/install/locklab.desktop DESTINATION ${data}/applications)
install(FILES resources/install/locklab.xml DESTINATION ${data}/mime/packages)
install(FILES resources/icon.svg DESTINATION ${data}/icons/hicolor/scalable/apps RENAME locklab.svg)
install(FILES README.md resources/install/copyright DESTINATION ${data}/doc/locklab)

# install_compressed(FILE FOLDER NAME): as Debian wants manual pages and changelogs.
function(install_compressed file folder name)
  install(CODE "execute_process(COMMAND gzip --best --no-name --stdout [[${PROJECT_SOURCE_DIR}/${file}]]
                  OUTPUT_FILE [[${PROJECT_BINARY_DIR}/${name}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${PROJECT_BINARY_DIR}/${name} DESTINATION ${folder})
endfunction()
install_compressed(resources/install/locklab.1 ${CMAKE_INSTALL_MANDIR}/man1 locklab.1.gz)
install_compressed(CHANGELOG.md ${data}/doc/locklab changelog.gz)
install(DIRECTORY docs resources/lessons resources/exercises resources/scripts
        DESTINATION ${data}/doc/locklab)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME locklab)
set(CPACK_PACKAGE_CONTACT "The LockLab developers <maintainers@locklab.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop lab for distributed locks")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs workers against Redis, ZooKeeper and MySQL or a simulator, shows who\nholds the lock, and says what broke and why.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which the linker's record does not show.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-wayland, qt6-svg-plugins | libqt6svg6 (<< 6.5), qt6-translations-l10n, fonts-dejavu-core, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "redis-server, libzookeeper-java, default-jre-headless, mariadb-server-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "python3-redis, python3-kazoo, libcurator-recipes-java, default-jdk-headless, nodejs")
include(CPack)
