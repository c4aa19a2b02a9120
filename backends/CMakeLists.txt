locklab_part(backends/system USES core/scenario)
locklab_part(backends/loop USES core/runtime PUBLIC Threads::Threads)
target_include_directories(backends_loop SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
locklab_part(backends/redis USES backends/loop PRIVATE PkgConfig::hiredis)
locklab_part(backends/zookeeper USES backends/loop PRIVATE ${ZOOKEEPER_LIBRARY})
locklab_part(backends/servers USES backends/system core/history PRIVATE Qt6::Core fmt::fmt)
locklab_part(backends/mysql USES backends/loop backends/servers PRIVATE PkgConfig::mariadb fmt::fmt)
locklab_part(backends/live USES core/run backends/redis backends/zookeeper backends/mysql
             PRIVATE fmt::fmt)
