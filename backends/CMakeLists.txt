locklab_library(backends_models)
locklab_part(backends/models USES core/models core/lua)

# All that a worker's process needs, and so no Qt.
locklab_library(backends_workers PUBLIC Threads::Threads
                PRIVATE PkgConfig::hiredis PkgConfig::mariadb ${ZOOKEEPER_LIBRARY})
target_include_directories(backends_workers SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
locklab_part(backends/system USES core/scenario)
locklab_part(backends/loop USES core/runtime)
locklab_part(backends/redis USES backends/loop core/wire)
locklab_part(backends/zookeeper USES backends/loop)
locklab_part(backends/mysql USES backends/loop)
locklab_part(backends/drivers USES backends/loop backends/system core/wire)
locklab_part(backends/workers USES core/recipes backends/drivers backends/models backends/redis
             backends/zookeeper backends/mysql)

locklab_library(backends_live PUBLIC Qt6::Core PRIVATE PkgConfig::hiredis)
locklab_part(backends/servers USES backends/system core/history)
locklab_part(backends/feeds USES core/run backends/redis backends/system)
locklab_part(backends/live USES backends/workers backends/feeds backends/servers)

locklab_library(backends_sim HOT)
locklab_part(backends/orders USES core/study backends/models)
locklab_part(backends/sim USES core/exercise backends/orders backends/system)
