#!/bin/sh
# Runs a new, empty Gitea on loopback until it is stopped. It has one user, the administrator in gitea.env.
set -eu

data=$(mktemp -d)
trap 'kill "${server:-}" 2>/dev/null && wait; rm -rf "$data"' EXIT
trap 'exit 0' INT TERM

cat >"$data/app.ini" <<END
WORK_PATH = $data

[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $GITEA_PORT
; Passkeys need a host name.
DOMAIN = localhost
ROOT_URL = http://localhost:$GITEA_PORT/
DISABLE_SSH = true
OFFLINE_MODE = true
GRACEFUL_HAMMER_TIME = 0s

[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000

[security]
INSTALL_LOCK = true

[cron.update_checker]
ENABLED = false

[actions]
ENABLED = false

[log]
LEVEL = Warn
END

# Gitea does not run as root.
as_user=
if [ "$(id -u)" = 0 ]; then
	chown -R nobody "$data"
	as_user="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups env USER=nobody HOME=$data"
fi
cd "$data"
$as_user gitea -c "$data/app.ini" migrate
$as_user gitea -c "$data/app.ini" admin user create --admin --username keeper --password "$GITEA_PASSWORD" --email keeper@example.com
$as_user gitea -c "$data/app.ini" web &
server=$!
wait
