# shellcheck shell=sh
# Starts the bundled driver of the recipe $1. Its library is looked for on PYTHONPATH, NODE_PATH or
# CLASSPATH, and then where Debian keeps it.
set -eu
here=$(cd -P "$(dirname "$0")" && pwd)

# run_python FILE
run_python() {
  exec /usr/bin/python3 -B "$here/$1"
}

# run_node FILE. The last place is where scripts/test installs them in a checkout.
run_node() {
  export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs:/usr/local/lib/node_modules:$here/../../build/npm/node_modules"
  exec node "$here/$1"
}

# run_java CLASS JAR...: compiles the driver once, since that takes longer than to start it.
run_java() {
  class=$1
  shift
  path=${CLASSPATH:+$CLASSPATH:}
  for jar; do path=$path/usr/share/java/$jar.jar:; done
  version=$({ echo "$path" && readlink -f "$(command -v java)" && cat "$here/Protocol.java" "$here/$class.java"; } | cksum)
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/locklab
  classes=$cache/$class-${version%% *}
  mkdir -p "$cache"
  (
    flock 9
    [ ! -d "$classes" ] || exit 0
    javac -Xmaxerrs 1 -proc:none -cp "${path%:}" -d "$classes.new" "$here/Protocol.java" "$here/$class.java"
    mv "$classes.new" "$classes"
  ) 9>"$cache/drivers.lock"
  exec java -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp "$path$classes" "$class"
}

case $1 in
  lib-redis-py) run_python redis_py_driver.py ;;
  lib-kazoo) run_python kazoo_driver.py ;;
  lib-node-redlock) run_node redlock_driver.cjs ;;
  lib-redis-semaphore) run_node redis_semaphore_driver.cjs ;;
  lib-curator)
    run_java CuratorDriver curator-recipes curator-framework curator-client zookeeper zookeeper-jute \
      guava slf4j-api slf4j-nop
    ;;
  lib-redisson) run_java RedissonDriver slf4j-api slf4j-nop ;;
esac
