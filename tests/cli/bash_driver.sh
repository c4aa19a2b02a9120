#!/usr/bin/env bash
# A driver written only from docs/libraries.md, whose library is a few inline commands. With the
# argument "careless", its release does not check whose the key is.
exec 3<>"/dev/tcp/${LOCKLAB_ADDRESS/://}"

ask() {
  printf '%s\r\n' "$*" >&3
  read -r answer <&3 || return
  answer=${answer%$'\r'}
  [[ $answer != \$[0-9]* ]] || { read -r answer <&3 && answer=${answer%$'\r'}; }
}

take() {
  while ask set "mine:$1" "w9-9-$LOCKLAB_WORKER" nx px "$LOCKLAB_TTL_MS"; do
    [[ $answer != +OK ]] || { ask incr "count:$1" && return; }
    sleep 0.02
  done
  return 1
}

echo "a word on $LOCKLAB_KIND" >&2
printf 'locklab ready bash %s\r\n' "${BASH_VERSINFO[0]}"
while read -r verb name _; do
  if [[ $verb == release ]]; then
    ask get "mine:$name"
    [[ ${1-} != careless && $answer != "w9-9-$LOCKLAB_WORKER" ]] || ask del "mine:$name"
    echo locklab released
  elif take "$name"; then
    echo "locklab granted ${answer#:}"
  else
    echo "locklab error the connection has gone"
  fi
done
