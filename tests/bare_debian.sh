#!/usr/bin/env bash
# Follows the README on a new Debian that has only make and sudo, as an ordinary user. The committed
# tree is what is tried. It needs root, debootstrap and the network, and takes under ten minutes.
#
# usage: tests/bare_debian.sh [SUITE [COMMAND]]

set -euo pipefail
cd "$(dirname "$0")/.."
suite=${1:-stable}
command=${2:-make setup demo test}
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

debootstrap --variant=minbase --include=make,sudo "$suite" "$root" >/dev/null
# So that it reaches the network as this machine does, behind a proxy too.
for setting in /etc/hosts /usr/local/share/ca-certificates; do
    [[ ! -e $setting ]] || cp -RL --parents "$setting" "$root"
done
chroot "$root" useradd --create-home learner
echo 'learner ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/learner"
git archive --prefix=uirlab/ HEAD | tar -x -C "$root/home/learner"
chroot "$root" chown -R learner: /home/learner

# pivot_root, because a process in a chroot may not make the namespaces that confinement uses.
unshare --mount bash -es "$root" "$command" <<'END'
mount --bind "$1" "$1"
cd "$1"
mount -t proc proc proc
mount --rbind /dev dev
mount --rbind /sys sys
pivot_root . mnt
umount --lazy /mnt
exec su --login learner --command "cd uirlab && $2" </dev/null
END
