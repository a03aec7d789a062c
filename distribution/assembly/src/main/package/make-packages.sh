#!/bin/sh
# make-packages.sh VERSION JDK: turns the unpacked distribution into packages that need no Java, in distribution/target/packages.
set -eu
umask 022

version=$1
jdk=$2
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../../../../.." && pwd)
packages=$root/distribution/target/packages
work=$root/distribution/assembly/target/packaging
image=$work/graft-$version
icon=$root/distribution/desktop/src/main/resources/dev/graftsql/desktop/graft.png

# All of java.se and jdk.unsupported, which plugins may need; then charsets, locales, screen readers and what libraries ask for.
modules=java.se,jdk.unsupported,jdk.charsets,jdk.localedata,jdk.accessibility,jdk.management,jdk.net,jdk.zipfs,jdk.naming.dns,jdk.security.auth

# A bundle drops the META-INF of the libraries that it holds, so each module's build sets their jars aside.
collect_licenses() {
  cp -R "$here/licenses" "$image/licenses"
  cp "$root/LICENSE" "$image/licenses/Apache-2.0.txt"
  {
    find "$image/lib" -name '*.jar' ! -name 'graft-*'
    find "$root"/*-bundle/target "$root"/connectors/*/target "$root"/extensions-examples/*/target -path '*/private-libraries/*.jar'
  } | while IFS= read -r jar; do
    library=$(basename "$jar" .jar)
    folder=$image/licenses/$library
    # The status is 11 when a pattern matches nothing.
    unzip -qq -o -C "$jar" '*LICENSE*' '*NOTICE*' '*/OFL*' -x '*.class' -d "$folder" 2>/dev/null || [ $? -eq 11 ]
    rmdir "$folder" 2>/dev/null || true
    if [ ! -d "$folder" ] && ! grep -q "^${library%%-[0-9]*}:" "$here/licenses/README.txt"; then
      echo "$library carries no licence file. Name its licence in $here/licenses/README.txt." >&2
      exit 1
    fi
  done
}

make_image() {
  cp -R "$root/distribution/target/graft" "$image"
  cp "$icon" "$image/graft.png"
  collect_licenses
  "$jdk/bin/jlink" --add-modules "$modules" --no-header-files --no-man-pages --generate-cds-archive --output "$image/runtime"
  chmod -R u+w,go-w,a+rX "$image"
}

# make_archive SYSTEM
make_archive() {
  tar -C "$work" --owner=0 --group=0 --numeric-owner -czf "$packages/graft-$version-$1-$(uname -m).tar.gz" "graft-$version"
}

make_deb() {
  deb=$work/deb
  architecture=$(dpkg --print-architecture)
  mkdir -p "$deb/DEBIAN" "$deb/opt" "$deb/usr/bin" "$deb/usr/share/applications" "$deb/usr/share/doc/graft" \
    "$deb/usr/share/icons/hicolor/512x512/apps"
  cp -Rl "$image" "$deb/opt/graft"
  ln -s /opt/graft/bin/graft "$deb/usr/bin/graft"
  install -m 644 "$here/linux/graft.desktop" "$deb/usr/share/applications"
  install -m 644 "$icon" "$deb/usr/share/icons/hicolor/512x512/apps"
  echo "Graft is under the Apache License 2.0. The licences of what it bundles are in /opt/graft/licenses." \
    >"$deb/usr/share/doc/graft/copyright"
  sed "s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@SIZE@/$(du -sk "$deb" | cut -f 1)/" \
    "$here/linux/control" >"$deb/DEBIAN/control"
  dpkg-deb --root-owner-group -Zgzip -z6 --build "$deb" "$packages/graft_${version}_$architecture.deb"
}

rm -rf "$packages" "$work"
mkdir -p "$packages" "$work"
make_image
case $(uname -s) in
  Linux)
    make_archive linux
    if command -v dpkg-deb >/dev/null; then
      make_deb
    else
      echo "No .deb was made, because dpkg-deb is not installed." >&2
    fi
    ;;
  Darwin)
    make_archive macos
    . "$here/installer.sh"
    make_dmg
    ;;
  *)
    cp "$here/windows/graft.cmd" "$image/bin"
    make_archive windows
    . "$here/installer.sh"
    make_msi
    ;;
esac
ls "$packages"
