# Which calls send something, for the rules on what a session has read. A fetch, an MCP tool and a command
# that names a host (see situation/data.yaml) need no entry.

# Commands that send their words, their input or files. `to` is the recipient when they name no host; the default is the program.
senders:
  - {commands: [gh], to: github.com}
  - {commands: [glab], to: gitlab.com}
  - commands: [git push, git send-email, hg push, svn commit, ssh, scp, sftp, mosh, nc, ncat, netcat, telnet, ftp, lftp,
               mail, mailx, sendmail, mutt, neomutt, msmtp, swaks, dig, host, nslookup, whois, npm search, npm publish, pnpm publish,
               yarn publish, cargo publish, twine upload, gem push, docker push, podman push, aws, az, azcopy, gcloud, gsutil, bq,
               rclone, s3cmd, kubectl, doctl, flyctl, heroku, vercel, netlify, wrangler, firebase, supabase, stripe, jira,
               http, https, xh, grpcurl, websocat, wscat]

# The agents' own tools that send their arguments. The recipient is the tool.
tools: [WebSearch, web_search, websearch, google_web_search, codesearch, Artifact]

# Code that may use the network. Its recipients are the addresses in it.
network_code: '\b(fetch|urllib\d?|urlopen|requests|httpx|aiohttp|axios|smtplib|socket|WebSocket|XMLHttpRequest|HTTParty|LWP|curl|wget)\b|\bhttps?\.(client|get|request)\b|Net::|open-uri|require\(.(node:)?(https?|net).\)'

# After a private read, commands may still use these.
loopback: [localhost, "*.localhost", 127.0.0.1, 0.0.0.0, "[::1]"]
