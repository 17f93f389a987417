style: ordered plus
effects: read-only
flags: -a -b -e -f -h -k -m -n -p -t -u -v -x -B -C -E -H -P -T -o= +a +b +e +f +h +k +m +n +p +t +u +v +x +B +C +E +H +P +T +o=
when:
  - {max: 0, without: [-- -a -b -e -f -h -k -m -n -p -t -u -v -x -B -C -E -H -P -T -o, +a +b +e +f +h +k +m +n +p +t +u +v +x +B +C +E +H +P +T +o], effects: prints-environment}
