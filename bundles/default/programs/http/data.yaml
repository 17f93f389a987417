# HTTPie and its look-alikes: `http [METHOD] URL [ITEM...]`.
names: https xh xhs curlie
effects: downloads
operands: url @file...
flags: >
  -a|--auth= -A|--auth-type= -o|--output=write -d|--download:changes -p|--print= --pretty= -s|--style= --verify=
  --cert=use --cert-key=use --session=:changes --timeout= --proxy= --raw= -j|--json -f|--form --multipart
  -v|--verbose -h|--headers -b|--body -q|--quiet -F|--follow -I|--ignore-stdin --check-status -S|--stream --offline
when:
  - {first: '(?i)GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|PURGE', operands: method url @file...}
